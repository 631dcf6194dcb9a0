// Draws the table's SVG on a canvas, and saves that as a PNG.

const SHARPNESS = 2;
const button = document.getElementById("save-png");
const image = document.getElementById("table-image");
const failure = document.getElementById("no-png");
let address;

async function png() {
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.getAttribute("width") * SHARPNESS;
  canvas.height = image.getAttribute("height") * SHARPNESS;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

button.hidden = false;
button.addEventListener("click", async () => {
  try {
    address ??= URL.createObjectURL(await png());
    Object.assign(document.createElement("a"), { href: address, download: button.dataset.name }).click();
    failure.hidden = true;
  } catch {
    failure.hidden = false;
  }
});
