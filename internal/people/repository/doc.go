// Package repository is what visitors read and change of the things that a server keeps:
// accounts, sanctions, reports, link codes and replays. [Store] is the interface, and
// [Local] implements it over the data folder. It knows nothing of other nodes.
//
// Results and tournaments do not pass through here. Only the process with the data folder writes those.
package repository
