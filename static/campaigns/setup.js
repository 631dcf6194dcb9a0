// A new campaign starts in the organiser's own time zone.
const select = document.querySelector("[data-fresh] [name=zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (select && [...select.options].some((option) => option.value === zone)) select.value = zone;
// The suggestion names the zone, so it is asked for again.
if (select && !select.selectedOptions[0].defaultSelected) {
  addEventListener("load", () => select.dispatchEvent(new Event("input", { bubbles: true })));
}

// The suggestion brings another map's clans, and may have been asked for before this one was picked.
const clan = document.getElementById("id_clan");
let picked = clan.value;
clan.addEventListener("input", () => (picked = clan.value));
document.addEventListener("htmx:afterSwap", () => {
  if ([...clan.options].some((option) => option.value === picked)) clan.value = picked;
});

// A map of the club's own is not read until the form is sent.
document.getElementById("id_map").addEventListener("change", ({ target }) => {
  document.getElementById("where").hidden = target.files.length > 0;
});
