"""What the other files say that a file is: a copy, a part of a book, or a work that they cite."""
