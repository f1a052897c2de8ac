// provides: $ReflectiveException
// Exceptions that nothing here throws, but that scripts throw and catch.
'use strict';

const Exception = $type('java.lang.Exception'), IO = $type('java.io.IOException'), Runtime = $type('java.lang.RuntimeException');
const $ReflectiveException = $defineException('java.lang.ReflectiveOperationException', Exception);

$defineException('java.io.EOFException', IO);
$defineException('java.io.FileNotFoundException', IO);
$defineException('java.io.UncheckedIOException', Runtime);
$defineException('java.lang.ClassNotFoundException', $ReflectiveException);
$defineException('java.lang.CloneNotSupportedException', Exception);
$defineException('java.lang.IllegalAccessException', $ReflectiveException);
$defineException('java.lang.NoSuchFieldException', $ReflectiveException);
$defineException('java.lang.NoSuchMethodException', $ReflectiveException);
$defineException('java.net.ConnectException', $defineException('java.net.SocketException', IO));
$defineException('java.net.SocketTimeoutException', $defineException('java.io.InterruptedIOException', IO));
$defineException('java.net.UnknownHostException', IO);
$defineException('java.sql.SQLException', Exception);
$defineException('java.util.concurrent.CancellationException', $type('java.lang.IllegalStateException'));
$defineException('java.util.concurrent.ExecutionException', Exception);
$defineException('java.util.concurrent.TimeoutException', Exception);
