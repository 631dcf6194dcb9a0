// Sends a story's text first and then each photo by itself, so that no photo can cost the rest.
const game = document.getElementById("game");
const byId = (id) => document.getElementById(id);
let sending = false;

const notice = (textContent, kind = "") => Object.assign(document.createElement("p"), { textContent, className: `notice ${kind}` });

function say(problems, ...after) {
  byId("story-news")?.replaceChildren(...problems.map((each) => notice(each, "error")), ...after);
  byId("story-news")?.scrollIntoView({ block: "nearest" });
}

const refresh = () => htmx.ajax("GET", location.pathname, { source: game, target: game, swap: "morph" }).catch(() => {});
const post = (form, body) => fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });

class Refused extends Error {}

/** Resolves to what was wrong with the text and with the photo. */
async function send(form, text, photo) {
  const body = new FormData(form);
  body.set("text", text);
  body.delete("photos");
  if (photo) body.set("photos", photo);
  const response = await post(form, body);
  if ([403, 404].includes(response.status)) throw new Refused(form.dataset.refused);
  if (response.status === 200) {
    const answer = await response.json();
    form.elements.shown.value = answer.shown;
    return answer;
  }
  // A limit of the server's, or of a proxy before it.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const why = [...page.querySelectorAll("main :is(h1, p)")].slice(0, 2).map((each) => each.textContent).join(". ") || page.title;
  if (!why) throw new Error();
  if (response.status === 413 && photo) return { text: [], photos: [`${photo.name}: ${why}`] };
  throw new Refused(why);
}

async function save(form) {
  const { text, photos } = form.elements;
  const [words, waiting, problems] = [text.value, [...photos.files], []];
  const count = waiting.length;
  try {
    if (words.trim() || text.defaultValue || !count) {
      const answer = await send(form, words);
      if (answer.text.length) return say(answer.text);
      text.defaultValue = words;
    }
    for (; waiting.length; waiting.shift()) {
      const [photo] = waiting;
      say(problems, notice(form.dataset.sending.replace("{number}", count - waiting.length + 1).replace("{count}", count)));
      // Neither need cross the wifi to be refused. Of a video, the server wants only the first bytes.
      if (photo.type.startsWith("video/")) problems.push(...(await send(form, words, new File([photo.slice(0, 16)], photo.name))).photos);
      else if (photo.size > form.dataset.largest) problems.push(form.dataset.tooLarge.replace("%(name)s", () => photo.name));
      else problems.push(...(await send(form, words, photo)).photos);
    }
    if (problems.length === count && count && !words.trim()) say(problems);
    else say(problems, notice(problems.length ? form.dataset.restSaved : form.dataset.saved, "success"));
    if (!problems.length && text.value === words) form.closest("details").open = false;
  } catch (error) {
    say([...problems, error instanceof Refused ? error.message : form.dataset.unsent]);
  } finally {
    const left = new DataTransfer();
    for (const photo of waiting) left.items.add(photo);
    photos.files = left.files;
  }
}

async function remove(form, button) {
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  const response = await post(form, body).catch(() => null);
  say(response?.ok ? [] : [byId("stories")?.dataset.unsent]);
}

game.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("#story-form, [data-removal]")) return;
  event.preventDefault();
  if (form.matches("[data-removal]")) return remove(form, event.submitter).then(refresh);
  if (sending) return;
  const held = form.querySelectorAll("button, [type=file]");
  const hold = (on) => held.forEach((each) => (each.disabled = sending = on));
  hold(true);
  await save(form).finally(() => hold(false));
  refresh();
});

// A refresh leaves a draft alone, and brings a form that holds none up to date.
game.addEventListener("htmx:beforeSwap", () => {
  const form = byId("story-form");
  if (!form) return;
  const { text, photos } = form.elements;
  if (sending || photos.files.length || text.value !== text.defaultValue) form.dataset.keep = "draft";
  else delete form.dataset.keep;
});

addEventListener("beforeunload", (event) => sending && event.preventDefault());

const allowSeveral = () => byId("story-photos")?.setAttribute("multiple", "");
game.addEventListener("htmx:afterSwap", allowSeveral);
allowSeveral();
