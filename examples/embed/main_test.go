package main

func Example() {
	main()
	// Output: {"sum":5}
}
