import pypdfium2
import zxingcpp

from doigt.workshop.card import CardSettings
from doigt.workshop.label import labels_pdf

CARDS = [
    CardSettings(name="doigt 1", password="abcd-efgh-2345", code="K7M2PQ"),
    CardSettings(name="Équipe: <b>2 & co", language="fr", password="p<i>ss:word", code="AAAAAA"),
    CardSettings(name="W" * 32, password="x" * 63, code="B" * 16),
]


def scanned(page):
    """As a poor printer and camera would see it: 100 dots an inch."""
    codes = zxingcpp.read_barcodes(page.render(scale=100 / 72).to_pil())
    codes.sort(key=lambda code: (code.position.top_left.y // 100, code.position.top_left.x))
    return [code.bytes.decode() for code in codes]


def test_the_qr_codes_join_each_tables_wifi_and_open_its_page():
    assert [
        code for page in pypdfium2.PdfDocument(labels_pdf(CARDS)) for code in scanned(page)
    ] == [
        "WIFI:T:WPA;S:doigt 1;P:abcd-efgh-2345;;",
        "http://10.42.0.1:8080/#code=K7M2PQ",
        r"WIFI:T:WPA;S:Équipe\: <b>2 & co;P:p<i>ss\:word;;",
        "http://10.42.0.1:8080/#code=AAAAAA",
        f"WIFI:T:WPA;S:{'W' * 32};P:{'x' * 63};;",
        f"http://10.42.0.1:8080/#code={'B' * 16}",
    ]


def test_each_label_is_in_its_tables_language_and_keeps_its_text_as_text():
    text = pypdfium2.PdfDocument(labels_pdf(CARDS))[0].get_textpage().get_text_range()
    english, french = " ".join(text.split()).split(CARDS[1].name, 1)
    assert all(words in english for words in ("Tap twice", "mobile data", "abcd-efgh-2345"))
    assert all(words in french for words in ("Tape deux fois", "données mobiles", "p<i>ss:word"))


def test_a_doubled_space_is_printed_twice_as_wide():
    def width(password):
        card = CardSettings(name="doigt 1", password=password, code="AAAAAA")
        text = pypdfium2.PdfDocument(labels_pdf([card]))[0].get_textpage()
        first, last = (text.search(mark).get_next()[0] for mark in "[]")
        return round(text.get_charbox(last)[0] - text.get_charbox(first)[0])

    assert width("[two  spaces]") == width("[two--spaces]") > width("[two spaces]")
