"""Which work each citation means: full citations, short forms, ibid., cases and statutes."""
