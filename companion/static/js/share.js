// The result as a picture, for the share sheet or else the downloads.

import { find, findAll, make, on } from "./dom.js";

const WIDTH = 540; // drawn at twice this size
const MARGIN = 36;
const WHITE = "#fff";
const GOLD = "#ffd666";
const textOf = (part) => find(`[data-picture=${part}]`).textContent.trim();

on("click", "#share", () => sharePicture(drawResult(), "hand-and-foot-result.png"));

/** Without a pause, since Safari opens the share sheet only straight after a tap. */
export function sharePicture(canvas, name) {
  const base64 = canvas.toDataURL("image/png").split(",")[1];
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const file = new File([bytes], name, { type: "image/png" });
  const save = () => make("a", { href: URL.createObjectURL(file), download: name }).click();
  if (!navigator.canShare?.({ files: [file] })) return save();
  navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save());
}

function drawResult() {
  const chart = find("#result .chart");
  const teams = findAll("[data-picture=team]");
  const remarks = [textOf("story"), ...findAll("[data-picture=record]").map((li) => li.textContent.trim())];
  const chartHeight = chart ? 210 : 0;
  const height = 200 + chartHeight + 38 * teams.length + 32 * remarks.length + MARGIN;
  const canvas = make("canvas", { width: 2 * WIDTH, height: 2 * height });
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  const glow = pen.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, height);
  glow.addColorStop(0, "#236b48");
  glow.addColorStop(1, "#0f3524");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, height);

  const write = (text, y, size, colour = WHITE, align = "center", room = WIDTH - 2 * MARGIN) => {
    const x = { left: MARGIN + 48, center: WIDTH / 2, right: WIDTH - MARGIN }[align];
    Object.assign(pen, { font: `${size > 22 ? 700 : 500} ${size}px Figtree`, fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y, room);
  };
  write(["Hand & Foot", find("#result").dataset.date].filter(Boolean).join(" · "), 48, 19);
  write(textOf("title"), 108, 44);
  write(textOf("score"), 152, 30, GOLD);
  if (chart) drawChart(pen, chart, 176);
  let y = 206 + chartHeight;
  for (const team of teams) {
    stroke(pen, team.querySelector("polyline"), () => {
      pen.moveTo(MARGIN, y - 8);
      pen.lineTo(MARGIN + 36, y - 8);
    });
    write(team.textContent.trim(), y, 24, WHITE, "left", WIDTH - 2 * MARGIN - 150);
    write(team.dataset.total, y, 24, WHITE, "right");
    y += 38;
  }
  remarks.forEach((remark, line) => write(remark, y + 14 + 32 * line, 20, line ? GOLD : WHITE));
  return canvas;
}

function drawChart(pen, chart, top) {
  const scale = (WIDTH - 2 * MARGIN) / chart.viewBox.baseVal.width;
  pen.save();
  pen.transform(scale, 0, 0, scale, MARGIN, top);
  Object.assign(pen, { font: "13px Figtree", fillStyle: WHITE, textAlign: "center" });
  for (const label of chart.querySelectorAll("text")) {
    pen.fillText(label.textContent, label.getAttribute("x"), label.getAttribute("y"));
  }
  for (const line of chart.querySelectorAll("polyline")) {
    const points = line.getAttribute("points").split(" ");
    stroke(pen, line, () => points.forEach((point) => pen.lineTo(...point.split(","))));
  }
  pen.restore();
}

/** Draw a path in the colour and dashes that a line has on the page. */
function stroke(pen, line, path) {
  const style = getComputedStyle(line);
  Object.assign(pen, { strokeStyle: style.stroke, lineWidth: 3.5, lineJoin: "round" });
  pen.setLineDash((style.strokeDasharray.match(/[\d.]+/g) ?? []).map(Number));
  pen.beginPath();
  path();
  pen.stroke();
}
