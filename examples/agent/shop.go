package main

import (
	"context"
	"fmt"
)

type orderID struct {
	Order int `json:"order" jsonschema:"The order's number."`
}

type line struct {
	Item     string `json:"item"`
	Quantity int    `json:"quantity"`
	Cents    int    `json:"cents"`
}

var orders = map[int][]line{1042: {{"mug", 3, 1250}, {"teapot", 1, 3900}}}

func findOrder(_ context.Context, in orderID) ([]line, error) {
	if lines, ok := orders[in.Order]; ok {
		return lines, nil
	}
	return nil, fmt.Errorf("there is no order %d", in.Order)
}

type refundRequest struct {
	orderID
	Cents int `json:"cents"`
}

func refund(ctx context.Context, in refundRequest) (string, error) {
	if _, err := findOrder(ctx, in.orderID); err != nil {
		return "", err
	}
	return fmt.Sprintf("refunded %d cents", in.Cents), nil
}
