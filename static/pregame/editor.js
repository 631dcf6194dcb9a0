// Dragging and keys on the table. The form's fields are the only state: a gesture writes them,
// the picture is drawn from them, and the server judges them.
import { ellipse } from "./ellipse.js";
import { river } from "./river.js";
import { spot } from "./spot.js";
import { Surface } from "./surface.js";

const KINDS = { ellipse, river, spot };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function editorOf(element) {
  const root = element.closest?.("[data-editor]");
  return root && KINDS[root.dataset.editor](new Surface(root));
}

function drawAll() {
  for (const root of document.querySelectorAll("[data-editor]")) editorOf(root).draw();
}

const announce = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

document.addEventListener("pointerdown", (down) => {
  const svg = down.target.closest?.("[data-editor] .table > svg");
  if (!svg || !down.isPrimary || down.button) return;
  const editor = editorOf(svg);
  const drag = editor.grab(editor.surface.pointAt(down), down.target);
  editor.draw();
  svg.setPointerCapture(down.pointerId);
  const held = new AbortController();
  const move = (event) => {
    if (!event.isPrimary) return;
    drag(editor.surface.pointAt(event));
    editor.draw();
  };
  svg.addEventListener("pointermove", move, { signal: held.signal });
  svg.addEventListener("lostpointercapture", () => (held.abort(), announce(svg)), { once: true });
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.("[data-editor] .table > svg") || event.metaKey || (event.ctrlKey && !event.altKey)) return;
  const editor = editorOf(event.target);
  const arrow = ARROWS[event.key];
  if (arrow) editor.nudge(arrow.map((way) => way * (event.shiftKey ? 3 : 0.5)));
  else if (!editor.key?.(event.key)) return;
  event.preventDefault();
  announce(event.target);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-bends]")) return;
  editorOf(target).bend(Number(target.dataset.bends));
  announce(target);
});

document.addEventListener("input", ({ target }) => {
  const editor = editorOf(target);
  editor?.changed?.(target);
  editor?.draw();
});

for (const type of ["htmx:afterSwap", "draft"]) document.addEventListener(type, drawAll);
drawAll();
