// Shows the server's time, counted on by a timer that the device's clock cannot shift.

export function clock(face) {
  let [seconds, since] = [0, null];
  function tick() {
    const total = Math.floor(seconds + (since === null ? 0 : (performance.now() - since) / 1000));
    const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
    const pad = (number) => String(number).padStart(2, "0");
    const text = `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(total % 60)}`;
    if (face.textContent !== text) face.textContent = text;
  }
  setInterval(tick, 250);
  return (serverSeconds, running) => {
    [seconds, since] = [serverSeconds, running ? performance.now() : null];
    tick();
  };
}
