// Measures a GPS track, and simplifies it for a map with the Douglas-Peucker method.
const EARTH_RADIUS = 6371e3;
const radians = degrees => (degrees * Math.PI) / 180;

function haversine([lat1, lon1], [lat2, lon2]) {
  const a = Math.sin(radians(lat2 - lat1) / 2) ** 2 +
    Math.cos(radians(lat1)) * Math.cos(radians(lat2)) * Math.pow(Math.sin(radians(lon2 - lon1) / 2), 2);
  return 2 * EARTH_RADIUS * Math.atan2(Math.sqrt(a), Math.sqrt(1 - a));
}

function offLine(point, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return Math.abs(dy * (point[0] - from[0]) - dx * (point[1] - from[1])) / (Math.hypot(dx, dy) || 1);
}

function simplify(points, tolerance) {
  let farthest = { index: 0, distance: 0 };
  for (let i = 1; i < points.length - 1; i++) {
    const distance = offLine(points[i], points[0], points.at(-1));
    if (distance > farthest.distance) farthest = { index: i, distance };
  }
  if (farthest.distance <= tolerance) return [points[0], points.at(-1)];
  return simplify(points.slice(0, farthest.index + 1), tolerance).slice(0, -1).concat(simplify(points.slice(farthest.index), tolerance));
}

const { points, tolerance } = input;
const legs = points.slice(1).map((point, i) => ({ metres: haversine(points[i], point), rise: point[2] - points[i][2] }));
const lengths = legs.map(leg => leg.metres).sort((a, b) => a - b);
const elevations = points.map(([, , elevation]) => elevation);

return {
  kilometres: +(lengths.reduce((a, b) => a + b, 0) / 1000).toFixed(3),
  medianLeg: +lengths[lengths.length >> 1].toFixed(1),
  climb: Math.round(legs.reduce((sum, { rise }) => sum + Math.max(0, rise), 0)),
  elevation: { min: Math.min(...elevations), max: Math.max(...elevations) },
  outline: simplify(points, tolerance).map(([lat, lon]) => `${lat.toFixed(4)},${lon.toFixed(4)}`),
};
