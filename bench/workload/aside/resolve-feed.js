// Fills in the authors of posts and comments, gathering the lookups of one tick into one query.
class Loader {
  #cache = new Map();
  #queue = [];
  queries = 0;

  constructor(fetchMany) {
    this.fetchMany = fetchMany;
  }

  load(key) {
    if (!this.#cache.has(key)) {
      this.#cache.set(key, new Promise((resolve, reject) => {
        if (this.#queue.push({ key, resolve, reject }) === 1) Promise.resolve().then(() => this.#flush());
      }));
    }
    return this.#cache.get(key);
  }

  async #flush() {
    const waiting = this.#queue.splice(0);
    this.queries++;
    const rows = await this.fetchMany(waiting.map(({ key }) => key));
    waiting.forEach(({ key, resolve, reject }, i) => (rows[i] ? resolve(rows[i]) : reject(new Error(`no user ${key}`))));
  }
}

const table = new Map(input.users.map(user => [user.id, user]));
const users = new Loader(async ids => ids.map(id => table.get(id)));
const nameOf = id => users.load(id).then(({ name }) => name).catch(() => '[deleted]');

const feed = await Promise.all(input.posts.map(async ({ title, authorId, comments }) => {
  const [author, replies] = await Promise.all([
    nameOf(authorId),
    Promise.all(comments.map(async comment => `${await nameOf(comment.authorId)}: ${comment.text}`)),
  ]);
  return { title, author, replies };
}));

return { feed, queries: users.queries };
