// Package tournaments joins the director, which runs on the home, to the client of each edge.
// An edge lists the tournaments that its connections follow, and the home lists their brackets.
// Everything else is a call. It knows nothing of a tournament's rules.
package tournaments
