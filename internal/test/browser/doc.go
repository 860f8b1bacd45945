// Package browser drives the page in real browsers.
//
// A [Tab] has what works in all of them: Chromium, Firefox and WebKit. A [Page]
// is a tab of Chromium, which can also be a phone, lose the focus and take any
// DevTools command.
//
// Each that is opened is a browser of its own, with empty storage. Its input
// goes through the browser's input pipeline, as a person's does. A test fails
// if the page reported an error.
package browser
