import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.ci/tools/', 'data/', 'dist/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Players' text must stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: 'Use textContent.' })),
        { property: 'replaceChildren', message: 'It loses the focus and the scroll position. Use fill or redraw from ui/dom.js.' },
      ],
    },
  },
  { files: ['wsbridge/web/**'], languageOptions: { globals: globals.browser } },
  { ignores: ['wsbridge/web/**'], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
