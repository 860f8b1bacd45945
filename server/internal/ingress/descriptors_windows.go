package ingress

import "math"

// Windows sets a process no such limit.
func maxDescriptors() uint64 { return math.MaxUint64 }
