// Fits Holt-Winters smoothing to a daily series by grid search, and forecasts the next two weeks.
const { series, season } = input;
const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;

function fit(alpha, beta, gamma) {
  let level = mean(series.slice(0, season));
  let trend = (mean(series.slice(season, 2 * season)) - level) / season;
  const seasonal = series.slice(0, season).map(value => value - level);
  let squaredError = 0;
  for (let t = season; t < series.length; t++) {
    const s = t % season;
    squaredError += (series[t] - (level + trend + seasonal[s])) ** 2;
    const previous = level;
    level = alpha * (series[t] - seasonal[s]) + (1 - alpha) * (level + trend);
    trend = beta * (level - previous) + (1 - beta) * trend;
    seasonal[s] = gamma * (series[t] - level) + (1 - gamma) * seasonal[s];
  }
  return { alpha, beta, gamma, level, trend, seasonal, rmse: Math.sqrt(squaredError / (series.length - season)) };
}

const candidates = [0.1, 0.3, 0.6].flatMap(alpha => [0.01, 0.1].flatMap(beta => [0.1, 0.4].map(gamma => fit(alpha, beta, gamma))));
const { level, trend, seasonal, rmse, ...parameters } = candidates.reduce((best, model) => (model.rmse < best.rmse ? model : best));

const round = value => Number(value.toFixed(2));
return {
  parameters,
  rmse: round(rmse),
  forecast: Array.from({ length: 14 }, (_, day) => {
    const expected = level + (day + 1) * trend + seasonal[(series.length + day) % season];
    const margin = 1.96 * rmse * Math.sqrt(day + 1);
    return { expected: round(expected), low: round(expected - margin), high: round(expected + margin) };
  }),
};
