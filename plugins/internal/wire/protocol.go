package wire

// A Status is what the VM's exports return.
type Status uint32

// The statuses.
const (
	Idle        Status = iota // it has nothing to run, whether or not the script has ended
	OutOfMemory               // a collection did not make enough room
)

// Data is added to an operation's id to Read its result. The input has the id 0.
// A number below Data is a function's id, for its image.
const Data = 1 << 31

// A Host is what the VM imports. Read and Serve write at the address to, if the
// room there is enough, and return the length either way. When it was not, the VM
// makes room and asks again, as it may after Abandon. So whatever has an effect must
// reply with no more than a number.
type Host interface {
	// Read gives a function's image or a JSON document.
	Read(what, to, room uint32) uint32
	// Serve answers a request: the Reference to a list of a service's name and arguments.
	Serve(request, to, room uint32) uint32
	// Abandon unwinds the VM's native stack. It does not return.
	Abandon()
}
