/** Line icons on a 24-unit grid. They are decoration: the control around one carries its name. */

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";

const PATHS = {
  back: "M14 5l-7 7 7 7",
  next: "M10 5l7 7-7 7",
  bolt: "M13 3L5 14h6l-1 7 9-11h-6z",
  bot: "M6 8h12l2 2v8l-2 2H6l-2-2v-8zM12 8V4M9 13v2M15 13v2",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  cards: "M10 4h9l1 1v13l-1 1h-9l-1-1V5zM6 7l-3 1 3 12",
  chart: "M3 20v-8h6v8M9 20V5h6v15M15 20V9h6v11zM3 20h18",
  check: "M5 13l4 4L19 7",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12M12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6",
  flag: "M5 21V4h14l-3 5 3 5H5",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 4 2q-1.5 1-1.5 2M12 17v.01`,
  pause: "M8 5v14M16 5v14",
  people: "M9 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M2 21q1-6 7-6t7 6M17 5a4 4 0 0 1 0 6M19 15q3 2 3 6",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M5 21q1-6 7-6t7 6",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  restart: "M19 8a8 8 0 1 0 1 5M20 3v5h-5",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 0 6a3 3 0 0 0 0-6M8 14a3 3 0 1 0 0 6a3 3 0 0 0 0-6",
  share: "M12 15V4M8 7l4-4 4 4M5 12v8h14v-8",
  shield: "M12 3l8 3q0 12-8 15Q4 18 4 6zM9 12l2 2 4-4",
  swords: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  tv: "M3 7h18v13H3zM8 3l4 4 4-4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
