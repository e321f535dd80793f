// "Save picture": the scene as it stands, with a caption and the legend, as SVG or as PNG.

const PRINT_PIXELS = 3600; // of the longer side: 12 inches at 300 dpi
const PNG_HEADER_BYTES = 33;
const PNG_300_DPI = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 46, 35, 0, 0, 46, 35, 1, 120, 165, 63, 118]; // a pHYs chunk
const CAPTION = { margin: 14, leading: 18, size: 12, dot: 16, gap: 14 };

// The part of a canvas context that the scene uses, drawing into an SVG element.
class SvgPen {
  globalAlpha = 1;
  textAlign = "start";

  constructor(width, height) {
    this.root = this.make("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT });
  }
  make(tag, attributes) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
      made.setAttribute(name, typeof value === "number" ? +value.toFixed(2) : value);
    }
    return made;
  }
  add(tag, attributes) {
    const opacity = this.globalAlpha < 1 ? { opacity: this.globalAlpha } : {};
    return this.root.appendChild(this.make(tag, { ...attributes, ...opacity }));
  }
  step(command, ...values) {
    this.path += command + values.map((value) => +value.toFixed(2)).join(" ");
  }
  beginPath() { [this.path, this.circle] = ["", null]; }
  moveTo(...point) { this.step("M", ...point); }
  lineTo(...point) { this.step("L", ...point); }
  quadraticCurveTo(...points) { this.step("Q", ...points); }
  arc(cx, cy, r) { this.circle = { cx, cy, r }; }
  get outline() { return { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, "stroke-linejoin": "round" }; }
  shape(paint) { this.add(this.circle ? "circle" : "path", { ...(this.circle ?? { d: this.path }), ...paint }); }
  fill() { this.shape({ fill: this.fillStyle }); }
  stroke() { this.shape(this.outline); }
  fillRect(x, y, width, height) { this.add("rect", { x, y, width, height: Math.max(height, 0), fill: this.fillStyle }); }
  measureText(text) { return measure(text, this.font); }
  fillText(text, x, y) { this.write(text, x, y, { fill: this.fillStyle }); }
  strokeText(text, x, y) { this.write(text, x, y, this.outline); }
  write(text, x, middle, paint) {
    const [, weight = 400, size] = this.font.match(/^(?:(\d+) )?(\d+)px/);
    const anchor = this.textAlign === "center" ? "middle" : "start";
    const type = { "font-size": size, "font-weight": weight, "text-anchor": anchor };
    // Word and Illustrator ignore dominant-baseline, and XML forbids control characters.
    this.add("text", { x, y: middle + 0.35 * size, ...type, ...paint }).textContent = `${text}`.replace(/\p{Cc}/gu, " ");
  }
}

function measure(text, font) {
  const pen = scene.getContext("2d");
  pen.font = font;
  return pen.measureText(text);
}

// The caption's words and dots with their places, wrapped to the picture's width.
function layOutCaption() {
  const { margin, leading, size, gap } = CAPTION;
  const present = new Set(state.nodes.filter((node) => node.inView).map((node) => node.community));
  const colours = [...communities.values()].filter(({ id }) => id !== COMMON_GROUND && present.has(id));
  const paragraphs = [
    [{ text: `${data.title}: ${byId("counts").textContent}`, weight: 600 }],
    legendParts("Filters", [...data.filters, ...sliderFilters()]),
    colours.map(({ name, colour }) => ({ text: name, look: { colour } })),
  ];
  const pieces = [];
  let y = view.height + margin - leading / 2;
  for (const parts of paragraphs.filter((some) => some.length)) {
    let x = margin;
    y += leading;
    for (const { text, look, weight = 400 } of parts) {
      const [font, indent] = [`${weight} ${size}px ${FONT}`, look ? CAPTION.dot : 0];
      const fits = (words) => x + indent + measure(words, font).width <= view.width - margin;
      const newLine = () => ([x, y] = [margin, y + leading]);
      if (x > margin && !fits(text)) newLine();
      pieces.push({ x: x + indent, y, font, look, text: "" });
      for (const word of text.split(" ")) {
        if (pieces.at(-1).text && !fits(pieces.at(-1).text + word)) {
          newLine();
          pieces.push({ x: x + indent, y, font, text: "" });
        }
        pieces.at(-1).text += `${word} `;
      }
      x += indent + measure(pieces.at(-1).text, font).width + gap;
    }
  }
  return { pieces, height: Math.ceil(y + leading / 2 + margin) };
}

function paintPicture(pen, { pieces, height }) {
  paintScene(pen);
  pen.fillStyle = PAPER;
  pen.fillRect(0, view.height, view.width, height - view.height);
  pen.textBaseline = "middle";
  for (const { x, y, font, look, text } of pieces) {
    if (look) paintNodes(pen, [{ ...look, sx: x - CAPTION.dot + 5, sy: y, sr: 4.5 }]);
    [pen.font, pen.fillStyle] = [font, INK];
    pen.fillText(text.trim(), x, y);
  }
}

function download(blob, ending) {
  const link = element("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${data.title.toLowerCase().replaceAll(" ", "-")}.${ending}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function saveSvg() {
  const caption = layOutCaption();
  const pen = new SvgPen(view.width, caption.height);
  paintPicture(pen, caption);
  download(new Blob([new XMLSerializer().serializeToString(pen.root)], { type: "image/svg+xml" }), "svg");
}

function savePng() {
  const caption = layOutCaption();
  const scale = PRINT_PIXELS / Math.max(view.width, caption.height);
  const surface = element("canvas");
  [surface.width, surface.height] = [Math.round(view.width * scale), Math.round(caption.height * scale)];
  const pen = surface.getContext("2d");
  pen.scale(scale, scale);
  paintPicture(pen, caption);
  surface.toBlob((png) => {
    const parts = [png.slice(0, PNG_HEADER_BYTES), new Uint8Array(PNG_300_DPI), png.slice(PNG_HEADER_BYTES)];
    download(new Blob(parts, { type: png.type }), "png");
  });
}
