package main

func Example() {
	main()
	// Output:
	// find_order: [{"item":"mug","quantity":3,"cents":1250},{"item":"teapot","quantity":1,"cents":3900}]
	// search_tools: {"tools":[{"name":"refund","description":"Pays money back to a customer.","input_schema":{"type":"object","properties":{"order":{"type":"integer","description":"The order's number."},"cents":{"type":"integer"}},"required":["order","cents"],"additionalProperties":false}}]}
	// price_with_tax: {"error":{"class":"schema_validation_failed","message":"taxPercent is required"}}
	// price_with_tax: {"cents":4463}
	// approved: refund {"order":1042,"cents":4463}
	// refund: "refunded 4463 cents"
	// I have refunded 44.63 for the three mugs.
}
