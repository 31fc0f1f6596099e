// json-server keeps data that comes from a module in memory, so each run starts empty.
module.exports = () => ({ books: [] });
