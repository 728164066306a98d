// Copies what the browser has laid out to a canvas: boxes, text, SVG shapes and other canvases.
// The usual way, an SVG image with the HTML inside, is barred by the content security policy.

type Pen = CanvasRenderingContext2D;

function write(pen: Pen, text: string, box: DOMRect, style: CSSStyleDeclaration): void {
  pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  pen.direction = style.direction as CanvasDirection;
  pen.textAlign = "left";
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = pen.measureText(text);
  pen.fillText(text, box.x, box.y + (box.height * above) / (above + below), box.width + 1);
}

/** The text of each line that the browser has broken it into, with its place. */
function linesOf(node: Text): { text: string; box: DOMRect }[] {
  const lines: Range[] = [];
  let bottom = -Infinity;
  for (const { 0: letter, index } of node.data.matchAll(/\S\p{M}*/gu)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    if (box.top + box.height / 2 > bottom) {
      lines.push(range);
      bottom = box.bottom;
    }
    lines.at(-1)?.setEnd(node, range.endOffset);
  }
  return lines.map((line) => ({ text: line.toString(), box: line.getBoundingClientRect() }));
}

function outlineOf(shape: SVGGeometryElement): Path2D {
  const attribute = (name: string) => shape.getAttribute(name) ?? "";
  if (shape.tagName === "path") return new Path2D(attribute("d"));
  if (shape.tagName === "polygon") return new Path2D(`M${attribute("points")}z`);
  if (shape.tagName === "line") {
    const [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map((name) => Number(attribute(name)));
    return new Path2D(`M${x1} ${y1}L${x2} ${y2}`);
  }
  const { x, y, width, height } = shape.getBBox();
  const outline = new Path2D();
  outline.roundRect(x, y, width, height, Number(attribute("r") || attribute("rx")));
  return outline;
}

function paintShape(pen: Pen, shape: SVGGeometryElement | SVGTextElement): void {
  const style = getComputedStyle(shape);
  const { a, b, c, d, e, f } = shape.getScreenCTM() ?? new DOMMatrix();
  pen.save();
  pen.transform(a, b, c, d, e, f);
  pen.globalAlpha = Number(style.opacity);
  pen.fillStyle = style.fill === "none" ? "transparent" : style.fill;
  pen.strokeStyle = style.stroke === "none" ? "transparent" : style.stroke;
  pen.lineWidth = Number.parseFloat(style.strokeWidth);
  pen.lineCap = style.strokeLinecap as CanvasLineCap;
  pen.lineJoin = style.strokeLinejoin as CanvasLineJoin;
  if (shape instanceof SVGTextElement) {
    write(pen, shape.textContent ?? "", shape.getBBox(), style);
  } else {
    const outline = outlineOf(shape);
    pen.fill(outline);
    pen.stroke(outline);
  }
  pen.restore();
}

/** A border is either all round, or only below. */
function paintBox(pen: Pen, box: DOMRect, style: CSSStyleDeclaration): void {
  const outline = new Path2D();
  outline.roundRect(box.x, box.y, box.width, box.height, Number.parseFloat(style.borderRadius));
  pen.fillStyle = style.backgroundColor;
  pen.fill(outline);
  const border = Number.parseFloat(style.borderBottomWidth);
  if (border === 0) return;
  pen.strokeStyle = style.borderBottomColor;
  pen.lineWidth = border;
  const isAllRound = Number.parseFloat(style.borderLeftWidth) > 0;
  pen.stroke(isAllRound ? outline : new Path2D(`M${box.x} ${box.bottom}H${box.right}`));
}

function paintElement(pen: Pen, element: Element): void {
  const style = getComputedStyle(element);
  if (style.display === "none") return;
  if (element instanceof SVGGeometryElement || element instanceof SVGTextElement) {
    paintShape(pen, element);
    return;
  }
  const box = element.getBoundingClientRect();
  if (element instanceof HTMLElement) paintBox(pen, box, style);
  if (element instanceof HTMLCanvasElement)
    pen.drawImage(element, box.x, box.y, box.width, box.height);
  for (const child of element.childNodes) {
    if (child instanceof Element) paintElement(pen, child);
    if (!(child instanceof Text)) continue;
    pen.fillStyle = style.color;
    for (const line of linesOf(child)) write(pen, line.text, line.box, style);
  }
}

/** `scale` is the canvas's pixels for each of the page's. */
export function paint(element: Element, scale: number): HTMLCanvasElement {
  const { x, y, width, height } = element.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  canvas.width = Math.floor(scale * width);
  canvas.height = Math.floor(scale * height);
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(scale, scale);
  pen.translate(-x, -y);
  paintElement(pen, element);
  return canvas;
}
