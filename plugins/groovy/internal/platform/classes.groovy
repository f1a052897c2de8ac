// Writes names.txt and headers.txt. Run it in this folder, with Groovy 4 on JDK 17.
import java.lang.reflect.*
import java.nio.file.*

def load = { String name ->
    try { Class.forName(name, false, Script.classLoader).tap { it.canonicalName } } catch (LinkageError | ClassNotFoundException e) { null }
}

def paths = Files.walk(FileSystems.getFileSystem(URI.create('jrt:/')).getPath('/modules')).toList()*.toString()*.replaceFirst('/modules/[^/]*/', '')
new File(System.getProperty('groovy.home'), 'lib').eachFileMatch(~/groovy.*\.jar/) { paths += new java.util.zip.ZipFile(it).entries()*.name }
def real = paths.grep(~/(java|javax|groovy)\/.*\.class/).findResults { load(it[0..-7].tr('/', '.')) }.findAll { it.canonicalName && Modifier.isPublic(it.modifiers) }
new File('names.txt').text = real.toSorted { it.name }.groupBy { it.packageName }.collect { home, classes ->
    [home, *classes.collect { it.name - "$home." + (it.typeParameters ? "<${it.typeParameters.size()}" : '') }].join(' ') + '\n'
}.join()

def spell = { Type type -> type.typeName.replaceAll(/\bjava\.lang\.(?=[A-Z])/, '') }
def erase = { Type type -> spell(type).replaceAll(/<.*>/, '') }
def bind = { GenericDeclaration owner ->
    owner.typeParameters ? '<' + owner.typeParameters.collect { "$it.name extends ${erase(it.bounds[0])}" - ~/ extends Object$/ }.join(', ') + '>' : ''
}
def params = { Executable owner -> '(' + owner.genericParameterTypes.toList().indexed().collect { i, type -> "${erase(type)} p$i" }.join(', ') + ')' }
def headers = new TreeMap(), describe
describe = { Class c ->
    if (!c || c.name in headers) return
    def isOpen = c.interface || Throwable.isAssignableFrom(c) || [LinkedHashMap, Enum, Record, Script].any(c.&isAssignableFrom)
    def methods = c.declaredMethods.findAll { isOpen && !it.synthetic && it.modifiers & (Modifier.PUBLIC | Modifier.PROTECTED) && !Modifier.isStatic(it.modifiers) }.collect {
        def modifiers = it.default ? 'default' : c.interface ? '' : Modifier.toString(it.modifiers & (Modifier.PROTECTED | Modifier.FINAL | Modifier.ABSTRACT))
        [modifiers, bind(it), erase(it.genericReturnType), it.name + params(it), Modifier.isAbstract(it.modifiers) ? '' : '{}'].grep().join(' ')
    }
    if (isOpen && c.constructors && c.constructors.every { it.parameterCount > 0 }) methods += c.constructors.collect { "$c.simpleName${params(it)} {}" }
    headers[c.name] = [
        c.interface ? 'interface' : Modifier.toString(c.modifiers & (c.enum ? Modifier.FINAL : Modifier.FINAL | Modifier.ABSTRACT)) + ' class', c.simpleName + bind(c),
        c.superclass in [null, Object] ? '' : "extends ${spell(c.genericSuperclass)}",
        c.interfaces ? "${c.interface ? 'extends' : 'implements'} ${c.genericInterfaces.collect(spell).join(', ')}" : '', "{${methods*.toString().sort().join('; ')}}",
    ].grep().join(' ').trim()
    [c.superclass, *c.interfaces].each(describe)
}
new File('../../library').eachFileRecurse(groovy.io.FileType.FILES) {
    it.text.eachMatch(/[$]define\w+\('([\w.$]+)'/) { all, name -> describe(load(name)) }
}
new File('headers.txt').text = headers.collect { name, header -> "$name $header\n" }.join()
