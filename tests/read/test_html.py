from bibgraph.read.html import read_html


def texts(document, zone):
    return [line.text for line in document.lines(zone)]


def test_the_article_is_kept_with_its_notes_and_the_site_is_not():
    document = read_html(
        """<html><head><title>Site</title><meta name="citation_title" content="On Veils"></head>
        <body><header>Site</header><nav>Menu</nav><div>Ad</div><article><h1>On Veils</h1>
        <p>It is <i>só</i>.<a href="#fn7" id="back"><sup>7</sup></a> See [<a href="#r1">1</a>].</p>
        <script>track()</script><ol><li id="r1"><p>Rawls, Justice.</p></li></ol>
        <p id="fn7"><a href="#back">7.</a> 12 Angry Men.</p></article><footer>Legal</footer>"""
    )
    assert texts(document, "body") == ["On Veils", "It is só.¹ See [1].", "1. Rawls, Justice."]
    assert texts(document, "note") == ["¹ 12 Angry Men."]
    assert document.metadata == {"Title": "On Veils"}
