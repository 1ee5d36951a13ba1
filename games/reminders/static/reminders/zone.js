// Offers the device's own time zone to a player who has not chosen one yet.

const select = document.querySelector("[data-guess-zone] [name=zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

if (select instanceof HTMLSelectElement && [...select.options].some((o) => o.value === timeZone)) {
  select.value = timeZone;
}
