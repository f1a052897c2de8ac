// Groups users by the month they signed up in, and finds the share still active in each later month.
var MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

function monthIndex(date) {
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

var cohorts = {};
var byWeekday = new Array(7).fill(0);

input.users.forEach(function (user) {
  var first = monthIndex(new Date(user.signedUp));
  var cohort = cohorts[first] || (cohorts[first] = { size: 0, active: [] });
  var seen = [];
  cohort.size++;
  for (var i = 0; i < user.visits.length; i++) {
    var visit = new Date(user.visits[i] * 1000);
    var age = monthIndex(visit) - first;
    byWeekday[visit.getUTCDay()]++;
    if (seen.indexOf(age) === -1) {
      seen.push(age);
      cohort.active[age] = (cohort.active[age] || 0) + 1;
    }
  }
});

return {
  byWeekday: byWeekday,
  cohorts: Object.keys(cohorts).map(function (key) {
    var cohort = cohorts[key];
    return {
      month: MONTHS[key % 12] + ' ' + Math.floor(key / 12),
      size: cohort.size,
      retention: Array.from(cohort.active, function (count) {
        return Math.round((100 * (count || 0)) / cohort.size);
      }),
    };
  }),
};
