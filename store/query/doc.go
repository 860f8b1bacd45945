// Package query runs an admin's own SQL on the views of the database, and on nothing else.
// Each query has a read-only connection to itself, with limits on time, memory and the answer's size.
//
// It knows nothing of what the views hold, or of who may ask. An error that is the query's fault is a refusal.
package query
