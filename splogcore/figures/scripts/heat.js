// A heat map whose cells can be picked, by the pointer or by the arrow keys and Enter.

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".splog-heat-box");
  if (box.drawn !== data.html) {
    const hadFocus = box.contains(document.activeElement);
    box.innerHTML = box.drawn = data.html; // escaped in steps/heat_map.py
    const picked = box.querySelector(".picked");
    picked.tabIndex = 0;
    if (hadFocus) picked.focus({ preventScroll: true });
  }

  const place = (cell) => [cell.parentElement.sectionRowIndex, cell.cellIndex - 1];
  const focus = (cell) => {
    if (!cell.matches(".picked")) cell.tabIndex = -1;
    cell.focus();
  };
  const pick = (cell) => {
    focus(cell);
    const [row, column] = place(cell);
    setTriggerValue("picked", { row: data.rows[row], term: data.terms[column] });
  };
  box.onclick = ({ target }) => target.matches(".cell") && pick(target);
  box.onkeydown = (event) => {
    if (event.key === "Enter") pick(event.target);
    if (!MOVES[event.key]) return;
    event.preventDefault();
    const [row, column] = place(event.target).map((at, axis) => at + MOVES[event.key][axis]);
    const next = box.querySelector("tbody").rows[row]?.cells[column + 1];
    if (next?.matches(".cell")) focus(next);
  };
}
