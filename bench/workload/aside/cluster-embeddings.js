// Clusters documents by the cosine similarity of their embeddings, with a fixed number of k-means passes.
const { documents, k, passes } = input;

const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const normalize = vector => {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map(x => x / length);
};

const vectors = documents.map(({ embedding }) => normalize(embedding));
let centroids = vectors.slice(0, k);
let assignments = [];

for (let pass = 0; pass < passes; pass++) {
  assignments = vectors.map(vector => {
    const scores = centroids.map(centroid => dot(vector, centroid));
    const score = Math.max(...scores);
    return { cluster: scores.indexOf(score), score };
  });
  const sums = centroids.map(centroid => centroid.map(() => 0));
  for (const [i, { cluster }] of assignments.entries()) {
    for (let d = 0; d < vectors[i].length; d++) sums[cluster][d] += vectors[i][d];
  }
  centroids = sums.map(normalize);
}

return {
  clusters: centroids.map((_, cluster) => {
    const members = assignments.map((a, i) => ({ ...a, id: documents[i].id })).filter(a => a.cluster === cluster);
    const cohesion = members.reduce((sum, m) => sum + m.score, 0) / (members.length || 1);
    return { size: members.length, cohesion: Number(cohesion.toPrecision(4)), examples: members.slice(0, 3).map(m => m.id) };
  }),
};
