"""Writes drawings as SVG, DXF and PDF. The same drawing always gives the same bytes."""

import io
from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import escape

import ezdxf
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new as new_dxf
from reportlab.graphics import renderPDF
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.platypus import Paragraph
from svglib.svglib import svg2rlg

from . import KitError
from .drawing import WHITE, Circle, Outline, Shape, Style, Text
from .geometry import Point, number

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CAP_HEIGHT = 0.72  # of Helvetica, for a size of 1


def svg(shapes: Iterable[Shape], width: float, height: float, background: bool = False) -> bytes:
    """The origin is in the middle. A laser cutter would engrave a background: pictures only."""
    box = " ".join(number(n) for n in (-width / 2, -height / 2, width, height))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{number(width)}mm" '
        f'height="{number(height)}mm" viewBox="{box}" stroke-linecap="round" '
        'stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif">'
    ]
    if background:
        lines.append(f'<rect x="-50%" y="-50%" width="100%" height="100%" fill="{WHITE}"/>')
    return "\n".join([*lines, *map(_svg_shape, shapes), "</svg>\n"]).encode()


def _svg_shape(shape: Shape) -> str:
    if isinstance(shape, Text):
        x, y, angle = shape.at
        weight = ' font-weight="bold"' if shape.bold else ""
        return (
            f'<text transform="translate({number(x)} {number(-y)}) rotate({number(-angle)})" '
            f'font-size="{number(shape.size)}" text-anchor="{shape.align}" '
            f'fill="{shape.colour}"{weight}>{escape(shape.words)}</text>'
        )
    style = shape.style
    paint = f'fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{number(style.width)}"'
    if style.dashed:
        paint += ' stroke-dasharray="1.5"'
    if isinstance(shape, Circle):
        x, y = shape.centre
        return f'<circle cx="{number(x)}" cy="{number(-y)}" r="{number(shape.radius)}" {paint}/>'
    points = " ".join(f"{number(x)},{number(-y)}" for x, y in shape.points)
    return f'<{"polygon" if shape.closed else "polyline"} points="{points}" {paint}/>'


def dxf(shapes: Iterable[Shape]) -> bytes:
    ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]
    document = new_dxf("R2000", units=4)  # millimetres
    for layer, colour in (("CUT", 1), ("TAPE", 30), ("ENGRAVE", 7)):
        document.layers.add(layer, color=colour)
    space = document.modelspace()
    for shape in shapes:
        if isinstance(shape, Text):
            align = {"start": "LEFT", "middle": "CENTER", "end": "RIGHT"}[shape.align]
            space.add_text(
                shape.words,
                height=round(shape.size * CAP_HEIGHT, 2),
                rotation=round(shape.at.angle, 2),
                dxfattribs={"layer": "ENGRAVE"},
            ).set_placement(shape.at[:2], align=TextEntityAlignment[align])
        elif isinstance(shape, Circle):
            space.add_circle(shape.centre, shape.radius, {"layer": shape.style.layer})
        else:
            layer_of = {"layer": shape.style.layer}
            space.add_lwpolyline(shape.points, close=shape.closed, dxfattribs=layer_of)
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


class Pdf:
    """Pages measured in mm, with the origin in the middle."""

    def __init__(self, paper: str, title: str) -> None:
        self._size = PAPERS[paper]
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, (self._size[0] * mm, self._size[1] * mm), invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("doigt")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def draw(self, shapes: Iterable[Shape], clip: list[Point] | None = None) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.scale(mm, mm)
        canvas.translate(self._size[0] / 2, self._size[1] / 2)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        if clip:
            canvas.clipPath(self._path(Outline(clip, Style())), stroke=0)
        for shape in shapes:
            if isinstance(shape, Text):
                self._write(shape)
            else:
                self._paint(shape)
        canvas.restoreState()

    def place(self, picture: Path, centre: Point, height: float) -> None:
        """Shows an SVG file, which is stored once however often it is shown."""
        canvas = self._canvas
        if not canvas.hasForm(picture.stem):
            drawing = svg2rlg(picture)
            if drawing is None:
                raise KitError(f"{picture} is not a readable SVG file. Restore it and retry.")
            canvas.beginForm(picture.stem, -1, -1, 1, 1)
            canvas.scale(1 / drawing.height, 1 / drawing.height)
            renderPDF.draw(drawing, canvas, -drawing.width / 2, -drawing.height / 2)
            canvas.endForm()
        canvas.saveState()
        canvas.scale(mm, mm)
        canvas.translate(self._size[0] / 2 + centre[0], self._size[1] / 2 + centre[1])
        canvas.scale(height, height)
        canvas.doForm(picture.stem)
        canvas.restoreState()

    def paragraph(
        self, words: str, corner: Point, width: float, size: float, bold: bool, bullet: str
    ) -> float:
        """Wraps the words from their top left corner, and returns their height."""
        style = ParagraphStyle(
            "text",
            fontName="Helvetica-Bold" if bold else "Helvetica",
            fontSize=size * mm,
            leading=1.25 * size * mm,
            leftIndent=2 * size * mm if bullet else 0,
            bulletFontSize=size * mm,
        )
        # Helvetica has no narrow space.
        paragraph = Paragraph(escape(words).replace("\u202f", "\u00a0"), style, bullet or None)
        height = paragraph.wrapOn(self._canvas, width * mm, self._size[1] * mm)[1]
        left, top = self._size[0] / 2 + corner[0], self._size[1] / 2 + corner[1]
        paragraph.drawOn(self._canvas, left * mm, top * mm - height)
        return float(height / mm)

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _path(self, shape: Outline | Circle) -> PDFPathObject:
        path = self._canvas.beginPath()
        if isinstance(shape, Circle):
            path.circle(*shape.centre, shape.radius)
            return path
        points = [(round(x, 2), round(y, 2)) for x, y in shape.points]
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if shape.closed:
            path.close()
        return path

    def _paint(self, shape: Outline | Circle) -> None:
        canvas, style = self._canvas, shape.style
        if style.fill:
            canvas.setFillColor(HexColor(style.fill))
        if style.stroke:
            canvas.setStrokeColor(HexColor(style.stroke))
            canvas.setLineWidth(style.width)
            canvas.setDash([1.5, 1.5] if style.dashed else [])
        canvas.drawPath(self._path(shape), stroke=bool(style.stroke), fill=bool(style.fill))

    def _write(self, text: Text) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.translate(text.at.x, text.at.y)
        canvas.rotate(text.at.angle)
        canvas.setFillColor(HexColor(text.colour))
        canvas.setFont("Helvetica-Bold" if text.bold else "Helvetica", text.size)
        share = {"start": 0, "middle": 0.5, "end": 1}[text.align]
        canvas.drawString(-share * canvas.stringWidth(text.words), 0, text.words)
        canvas.restoreState()
