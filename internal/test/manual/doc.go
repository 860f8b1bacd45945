// Package manual checks the links between the pages of the manual.
package manual
