package workload

import (
	"fmt"
	"maps"
	"time"
)

func customersAndOrders(r random, scale int) object {
	customers := list(4*scale, func(i int) object {
		return object{"id": i, "name": r.name(), "address": object{
			"region": pick(r, "north", "south", "east", "west", "islands"), "postcode": fmt.Sprint(r.between(10000, 99999)),
		}}
	})
	return object{"customers": customers, "orders": orderRecords(r, scale)["orders"]}
}

func orderRecords(r random, scale int) object {
	return object{"orders": list(6*scale, func(i int) object {
		order := object{
			"id": fmt.Sprintf("ORD-%05d", i), "customerId": r.IntN(4*scale + 1), "coupon": nil, "gift": r.oneIn(5),
			"status": pick(r, "paid", "paid", "shipped", "shipped", "cancelled", "refunded"),
			"items": list(r.between(1, 3), func(int) object {
				return object{"category": pick(r, "books", "garden", "kitchen", "toys"), "quantity": r.between(1, 5), "price": r.price()}
			}),
		}
		if r.oneIn(3) {
			order["coupon"] = object{"code": r.words(1, 1), "percent": pick(r, 5, 10, 25)}
		}
		return order
	})}
}

func stockSnapshots(r random, scale int) object {
	var before, after []object
	for i := range 10 * scale {
		product := object{
			"sku": fmt.Sprintf("SKU-%05d", i), "title": r.words(2, 3), "price": r.price(), "stock": r.IntN(200),
			"tags": list(r.IntN(3), func(int) string { return r.words(1, 1) }),
		}
		if !r.oneIn(10) {
			before = append(before, maps.Clone(product))
		}
		if r.oneIn(3) {
			product[pick(r, "stock", "price", "reorderAt")] = r.between(1, 99)
		}
		if !r.oneIn(10) {
			after = append(after, product)
		}
	}
	return object{"before": before, "after": after}
}

func shifts(r random, scale int) object {
	return object{"contractHours": 20, "shifts": list(16*scale, func(int) object {
		start := r.moment(14)
		end := start.Add(time.Duration(r.between(16, 40)) * 15 * time.Minute)
		return object{"employee": fmt.Sprintf("E%04d", r.IntN(2*scale)), "start": start, "end": end}
	})}
}

func tickets(r random, scale int) object {
	return object{
		"now":      "2025-06-01T00:00:00Z",
		"holidays": []string{"2025-01-01", "2025-04-18", "2025-04-21", "2025-05-01"},
		"tickets": list(12*scale, func(i int) object {
			opened := r.moment(140)
			ticket := object{"id": i, "priority": pick(r, "urgent", "high", "normal", "low"), "openedAt": opened}
			if !r.oneIn(5) {
				ticket["closedAt"] = opened.Add(time.Duration(r.between(1, 120)) * time.Hour)
			}
			return ticket
		}),
	}
}

func visits(r random, scale int) object {
	return object{"users": list(12*scale, func(i int) object {
		at := r.moment(365)
		return object{"id": i, "signedUp": at.Format(time.DateOnly), "visits": list(r.between(2, 12), func(int) int64 {
			at = at.Add(time.Duration(r.between(1, 900)) * time.Hour)
			return at.Unix()
		})}
	})}
}

func webhooks(r random, scale int) object {
	return object{"batchSize": 8, "events": list(12*scale, func(i int) object {
		return object{
			"id":       fmt.Sprintf("evt_%05d", i),
			"payload":  object{"type": pick(r, "order.paid", "order.shipped", "refund.issued"), "amount": r.price()},
			"statuses": list(3, func(int) int { return pick(r, 200, 200, 200, 200, 202, 204, 404, 500, 503, 503) }),
		}
	})}
}

func feed(r random, scale int) object {
	author := func() int { return r.IntN(6 * scale) } // some are not among the users
	return object{
		"users": list(5*scale, func(i int) object { return object{"id": i, "name": r.name()} }),
		"posts": list(6*scale, func(int) object {
			return object{"title": r.words(3, 5), "authorId": author(), "comments": list(r.between(1, 5), func(int) object {
				return object{"authorId": author(), "text": r.words(2, 5)}
			})}
		}),
	}
}

func cartEvents(r random, scale int) object {
	event := func(int) object {
		sku := fmt.Sprintf("SKU-%d", r.IntN(8))
		return pick(r,
			object{"type": "add", "sku": sku, "price": r.price()},
			object{"type": "add", "sku": sku, "price": r.price()},
			object{"type": "add", "sku": sku, "price": r.price(), "quantity": r.between(2, 4)},
			object{"type": "remove", "sku": sku},
			pick(r, object{"type": "undo"}, object{"type": "coupon", "code": r.words(1, 1)}))
	}
	return object{"sessions": list(2*scale, func(i int) object { return object{"id": i, "events": list(20, event)} })}
}
