package main

func Example() {
	main()
	// Output:
	// get_order {"id":1234567890123456789,"status":"shipped","cents":1999}
	// get_order {"error":{"class":"execution_failed","message":"shop.example:80 answered 404 Not Found: no such order for Bearer [redacted]"}}
	// add_note {"note":"Ring \"twice\""}
	// chunk "shipped"
	// chunk "delivered"
	// track_order ["shipped","delivered"]
	// total_orders {"ids":[7,1234567890123456789],"cents":2449}
}
