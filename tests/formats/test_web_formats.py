import io
import zipfile
from email.message import EmailMessage

import pytest

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.errors import LimitExceeded, UnreadableFile
from hillock_desktop.formats.read import read


def texts(parsed):
    return [block.text for block in parsed.blocks]


def test_menus_scripts_and_hidden_text_are_not_content():
    page = """<title>Fees</title><style>p {}</style><nav>Home</nav><ul class="top-menu"><li><a>About</a></ul>
        <div class="has-sidebar"><h1>Our
        fees</h1><p>A visit <b>costs</b> £40.<script>x()</script><p style="display: none">Old fee
        <ol type="a" start="2"><li><p>Pay first</p><ul><li>by card</ul><li>Wait</ol></div>"""
    parsed = read("a.html", page.encode("cp1252"))
    assert parsed.title == "Fees"
    assert texts(parsed) == ["Our fees", "A visit costs £40.", "b. Pay first", "by card", "c. Wait"]


def test_merged_cells_and_headers_of_two_lines():
    page = """<table><caption>Sales</caption>
        <tr><th rowspan=2>Region<th rowspan=2>Item<th colspan=2>Units<tr><th>2021<th>2022
        <tr><td rowspan=2>North<td>Pumps<td>4<td>5<tr><td>Fans<td><td>7</table>"""
    blocks = read("a.html", page.encode()).blocks
    assert blocks[0].kind is Kind.CAPTION
    assert dict(blocks[-1].cells) == {"Region": "North", "Item": "Fans", "Units 2022": "7"}


def test_unclosed_tags_lose_nothing_or_are_refused():
    assert texts(read("a.html", b"<div><font>line" * 400 + b"<p>end"))[-1] == "end"
    with pytest.raises(LimitExceeded):
        read("a.html", b"<div>line" * 5000)


def book(**extra):
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": """<package><title>Skating</title><item id="1" href="a%20b.html" media-type="text/html"/>
            <item id="2" href="z.html" media-type="text/html"/><itemref idref="2"/><itemref idref="1"/></package>""",
        "b/a b.html": "<p>Second</p>",
        "b/z.html": '<?xml version="1.0"?><html><head><title/></head><p>Fi<span class="pagenum">7</span>rst</p></html>',
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | extra).items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_book_is_read_in_the_order_of_its_spine():
    parsed = read("a.epub", book())
    assert (parsed.title, texts(parsed)) == ("Skating", ["First", "Second"])


def test_a_protected_book_says_so():
    with pytest.raises(UnreadableFile, match="DRM"):
        read("a.epub", book(**{"META-INF/encryption.xml": '<e><CipherReference URI="b/z.html"/></e>'}))


@pytest.mark.parametrize("suffix", ["epub", "docx", "xlsx", "pptx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(suffix, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(LimitExceeded, match="unpacks"):
        read(f"a.{suffix}", book(padding="0" * limits.MEGABYTE))


def mail(subject, body):
    message = EmailMessage()
    message["Subject"], message["From"] = subject, "Ann <ann@example.com>"
    message.set_content(body)
    return message


def test_attachments_are_parts_and_one_bad_attachment_stops_no_other():
    message = mail("Café order", "Plain copy")
    message.add_alternative("<p>The order ships on Monday.</p>", subtype="html")
    message.add_attachment(b"junk", maintype="application", subtype="pdf", filename="broken.pdf")
    message.add_attachment("Part,Stock\nBolt,4\n", subtype="csv", filename="stock.csv")
    message.add_attachment(mail("Quote", "> The price is 40 euros."))
    parsed = read("a.eml", message.as_bytes())
    assert texts(parsed)[:3] == ["Café order", "From: Ann <ann@example.com>", "The order ships on Monday."]
    located = {block.text: (block.part, block.place) for block in parsed.blocks}
    assert located["Bolt | 4"] == ("stock.csv", "stock.csv, Row 2")
    assert located["The price is 40 euros."] == ("Quote", "Quote")
    assert len(parsed.warnings) == 1 and "broken.pdf" in parsed.warnings[0]
