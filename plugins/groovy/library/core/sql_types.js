// provides:
// JDBC's numbers for the types of columns, which scripts put beside the arguments of a statement.
'use strict';

$statics($defineClass('java.sql.Types'), {
  $BIT: -7, $TINYINT: -6, $SMALLINT: 5, $INTEGER: 4, $BIGINT: -5, $FLOAT: 6, $REAL: 7, $DOUBLE: 8, $NUMERIC: 2, $DECIMAL: 3, $BOOLEAN: 16,
  $CHAR: 1, $VARCHAR: 12, $LONGVARCHAR: -1, $NCHAR: -15, $NVARCHAR: -9, $LONGNVARCHAR: -16, $CLOB: 2005, $NCLOB: 2011, $SQLXML: 2009,
  $DATE: 91, $TIME: 92, $TIMESTAMP: 93, $TIME_WITH_TIMEZONE: 2013, $TIMESTAMP_WITH_TIMEZONE: 2014,
  $BINARY: -2, $VARBINARY: -3, $LONGVARBINARY: -4, $BLOB: 2004,
  $NULL: 0, $OTHER: 1111, $JAVA_OBJECT: 2000, $DISTINCT: 2001, $STRUCT: 2002, $ARRAY: 2003, $REF: 2006, $DATALINK: 70, $ROWID: -8, $REF_CURSOR: 2012,
});
