// Package browser drives the page in a real, headless Chromium.
//
// Each [Page] is a browser of its own, with empty storage. Its input goes
// through Chromium's input pipeline, as a person's does. A test fails if the
// page wrote an error to the console.
package browser
