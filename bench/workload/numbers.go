package workload

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
)

func dailySeries(r random, scale int) object {
	week := []float64{0, 12, 15, 14, 30, 55, -20}
	return object{"season": len(week), "series": list(180*scale, func(day int) float64 {
		return round(200+0.02*float64(day)+week[day%len(week)]+8*r.NormFloat64(), 2)
	})}
}

func track(r random, scale int) object {
	latitude, longitude, elevation, heading := 46.5, 8.0, 1200.0, 0.0
	return object{"tolerance": 0.0005, "points": list(50*scale, func(int) []float64 {
		heading += 0.3 * r.NormFloat64()
		step := 0.0001 + 0.0002*r.Float64()
		latitude += step * math.Cos(heading)
		longitude += step * math.Sin(heading)
		elevation += 2 * r.NormFloat64()
		return []float64{round(latitude, 6), round(longitude, 6), round(elevation, 1)}
	})}
}

func embeddings(r random, scale int) object {
	const dimensions, topics = 16, 4
	return object{"k": topics, "passes": 5, "documents": list(12*scale, func(i int) object {
		embedding := list(dimensions, func(int) float64 { return round(0.3*r.NormFloat64(), 4) })
		embedding[r.IntN(topics)] = 0.9
		return object{"id": fmt.Sprint("doc-", i), "embedding": embedding}
	})}
}

// image is a noisy chessboard.
func image(r random, scale int) object {
	width, height := 32, 20*scale
	return object{"width": width, "height": height, "hex": hex.EncodeToString(list(width*height, func(i int) byte {
		return byte(40 + 140*((i%width/8+i/width/8)%2) + r.IntN(40))
	}))}
}

// audio is a tune with some hiss. A []byte becomes base64 in JSON.
func audio(r random, scale int) object {
	const sampleRate, noteLength = 8000, 256
	var pcm []byte
	for range 2 * scale {
		hertz, volume := float64(r.between(200, 3000)), float64(r.between(2000, 20000))
		for i := range noteLength {
			sample := volume*math.Sin(2*math.Pi*hertz*float64(i)/sampleRate) + 200*r.NormFloat64()
			pcm = binary.LittleEndian.AppendUint16(pcm, uint16(int16(sample)))
		}
	}
	return object{"sampleRate": sampleRate, "pcm": pcm}
}
