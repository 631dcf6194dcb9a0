// A question that the server did not answer says so where the answer would be, in its data-unanswered words.
const notices = new WeakMap();

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  const { elt } = requestConfig;
  if (!elt.dataset.unanswered) return;
  // Not on "abort", which only means that a newer question has been asked.
  for (const type of ["load", "error"]) {
    xhr.addEventListener(type, () => {
      notices.get(elt)?.remove();
      if (xhr.status === 200) return;
      const notice = document.createElement("p");
      notice.className = "notice error";
      notice.textContent = elt.dataset.unanswered;
      notices.set(elt, notice);
      // Earlier rolls still stand, but an earlier answer was to another question.
      if (elt.getAttribute("hx-swap") === "afterbegin") target.prepend(notice);
      else target.replaceChildren(notice);
    });
  }
});
