import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // tsc does this, and knows the browser's names.
      "no-undef": "off",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-shadow": "error",
      complexity: ["error", 20],
      "max-len": ["error", 120],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' words must stay text.",
        })),
      ],
    },
  },
];
