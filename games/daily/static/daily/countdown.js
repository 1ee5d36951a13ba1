// Counts down from the server's figure, so the device's date and zone make no difference.

const clock = document.querySelector("[data-countdown]");
const end = Date.now() + Number(clock.dataset.countdown) * 1000;
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

// Spread over some seconds, so that every open page does not come back at once.
const RELOAD_WITHIN_MS = 8000;

const timer = setInterval(() => {
  const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
  const hours = Math.floor(left / 3600);
  const minutes = Math.floor(left / 60) % 60;
  clock.textContent = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(left % 60)}`;
  if (left === 0) {
    clearInterval(timer);
    setTimeout(() => location.reload(), 1000 + Math.random() * RELOAD_WITHIN_MS);
  }
}, 250);
