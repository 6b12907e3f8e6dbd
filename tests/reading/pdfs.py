"""Small PDFs, written by hand. Places are in points from the top left, and a character is 5 or 10 points wide."""

from io import BytesIO

from pypdf import PdfWriter

HEIGHT = 800


def text(x, y, string, size=10):
    return f"BT /F {size} Tf {x} {HEIGHT - y} Td <{string.encode('utf-16-be').hex()}> Tj ET\n"


def box(x, y, width, height, paint="S"):
    return f"{x} {HEIGHT - y - height} {width} {height} re {paint}\n"


def grid(xs, ys):
    """Thin filled rectangles, as a word processor draws rules."""
    level = (box(xs[0], y, xs[-1] - xs[0], 0.5, "f") for y in ys)
    return "".join([*level, *(box(x, ys[0], 0.5, ys[-1] - ys[0], "f") for x in xs)])


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content.encode())} >>\nstream\n{content}\nendstream"


def pdf_of(*pages, encoding="UniJIS-UTF16-H", form="", rotation=0):
    """Each page is its operators. They may use the font /F, the picture /Picture and the form /Form."""
    resources = "/Resources << /Font << /F 3 0 R >> /XObject << /Picture 4 0 R /Form 5 0 R >> >>"
    kids = " ".join(f"{6 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 {HEIGHT} {HEIGHT}] /Rotate {rotation} >>",
        f"<< /Type /Font /Subtype /Type0 /BaseFont /Gothic /Encoding /{encoding} >>",
        stream("0", "/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray"),
        stream(form, "/Subtype /Form"),
    ]
    for page in pages:
        objects += [f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>", stream(page)]
    data, table = b"%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n".encode()
    return (
        data + f"{table}trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF\n".encode()
    )


def encrypted(data, password):
    writer, out = PdfWriter(clone_from=BytesIO(data)), BytesIO()
    writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(out)
    return out.getvalue()


QUESTION = "".join(
    [
        text(50, 120, "問1 次のプログラム中の空欄に入れる答えを，解答群の中から選べ。ここで，配列の要素"),
        text(60, 140, "番号は 1 から始まる。"),
        text(50, 170, "○整数型: twice(整数型: n)"),
        text(60, 185, "n ←") + box(85, 174, 50, 15) + text(107, 185, "a"),
        text(60, 200, "return") + box(95, 188, 50, 15) + text(117, 200, "b"),
        text(50, 230, "解答群"),
        grid([50, 70, 170, 270], [235, 250, 280, 295]),
        text(115, 246, "a") + text(215, 246, "b"),
        text(55, 269, "ア") + text(75, 262, "(n ＋ n) の絶") + text(75, 275, "対値") + text(175, 269, "n"),
        text(55, 291, "イ") + text(75, 291, "n") + text(175, 291, "n ＋ 1"),
        text(280, 760, "－ 7 －"),
    ]
)
