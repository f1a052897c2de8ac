package sandbox

import "time"

// Remaining is how much of the Timeout is left.
func (r *Run[S]) Remaining() time.Duration { return max(r.instance.deadline-now(), 0) }
