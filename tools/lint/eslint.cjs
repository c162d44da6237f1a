// TypeScript's checker, which knows the browser's names, finds those that are not defined.
module.exports = [
    require("@eslint/js").configs.recommended,
    { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
];
