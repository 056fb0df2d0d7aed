// Without this script every turn is shown, one below the other.
for (const replay of document.querySelectorAll(".replay")) {
  const frames = replay.querySelectorAll(".frame");
  const slider = replay.querySelector("input");
  const show = () => {
    for (const [turn, frame] of frames.entries()) frame.hidden = turn !== slider.valueAsNumber;
  };
  slider.addEventListener("input", show);
  for (const button of replay.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.step);
      show();
    });
  }
  replay.querySelector(".controls").hidden = false;
  show();
}
