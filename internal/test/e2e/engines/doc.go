// Package engines tests the page's main journeys in Firefox and WebKit. All
// other tests of the page run in Chromium.
package engines
