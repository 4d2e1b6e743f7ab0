// Refuses CSS that iOS 16.4 or Chrome 100 lacks. Biome does the rest of the linting, but its own
// rule for this lets light-dark() and :has() through.

import css from "@eslint/css";

/** What all browsers had by the end of 2021, and these, which both have or safely pass over. */
const baseline = {
  available: 2021,
  allowProperties: ["accent-color", "color-scheme", "outline", "resize", "user-select"],
  allowSelectors: ["backdrop", "focus-visible"],
  allowPropertyValues: {
    "align-content": ["start"],
    "align-self": ["start"],
    "font-family": ["ui-monospace"],
    "overflow-wrap": ["anywhere"],
  },
};

export default [
  {
    files: ["style/*.css"],
    plugins: { css },
    language: "css/css",
    rules: { "css/use-baseline": ["error", baseline] },
  },
];
