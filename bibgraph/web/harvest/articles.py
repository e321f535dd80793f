"""Which stored pages are articles, and their text as one page."""

from contextlib import suppress

from lxml import etree, html

from bibgraph.errors import UnreadableError
from bibgraph.read.html import main_part
from bibgraph.web.harvest.archive import Archive, Article
from bibgraph.web.harvest.page import Page


def articles_in(archive: Archive) -> list[Article]:
    """Those that a harvest noted or, in another tool's WARC, those that meta tags point out."""
    if archive.harvested:
        return list({article.url: article for article in archive.articles}.values())
    found = []
    for capture in archive.captures.values():
        if capture.status == 200 and "html" in capture.content_type and not capture.is_pdf:
            with suppress(UnreadableError):
                page = Page(archive.reply(capture))
                files = tuple(page.meta_links("citation_pdf_url"))
                stored = any(file and file.is_pdf for file in map(archive.final, files))
                found.append(
                    Article(page.url, page.identity(), () if stored else (page.url,), files)
                )
    # Where some pages say that they are articles, the others are contents and indexes.
    return [article for article in found if article.identity.title] or found


def joined(archive: Archive, article: Article) -> bytes:
    """The article's pages as one HTML document, cut down to what its selectors choose."""
    whole = html.Element("article")
    for number, url in enumerate(article.pages):
        capture = archive.final(url)
        if capture is None:
            raise UnreadableError(f"{url} is missing from it")
        page = Page(archive.reply(capture))
        if len(article.pages) > 1:
            _keep_anchors_apart(page, number)
        for element in (e for selector in article.remove for e in page.select(selector)):
            if isinstance(element, html.HtmlElement) and element.getparent() is not None:
                element.drop_tree()
        parts = [part for part in page.select(article.text) if isinstance(part, html.HtmlElement)]
        chosen = set(parts)
        outermost = [part for part in parts if chosen.isdisjoint(part.iterancestors())]
        if not outermost and len(article.pages) == 1:
            return html.tostring(page.tree, encoding="utf-8", doctype="<!DOCTYPE html>")
        for part in outermost or [main_part(page.tree)]:
            etree.strip_elements(part, "head")
            part.tag = "div" if part.tag in ("html", "body", "main", "article") else part.tag
            part.tail = None
            whole.append(part)
    return html.tostring(whole, encoding="utf-8", doctype="<!DOCTYPE html>")


def _keep_anchors_apart(page: Page, number: int) -> None:
    """Each page may number its notes from 1."""
    for element in page.tree.xpath("//*[@id]|//a[@name]"):
        name = element.get("id") or element.get("name")
        element.insert(0, html.Element("a", id=f"{name}-page{number}"))
    for link in page.tree.xpath("//a[starts-with(@href, '#')]"):
        link.set("href", f"{link.get('href')}-page{number}")
