# Model-translated from en-US. The glossary is in docs/languages.md.

## Safe

risk-read-only = Solo lee.
risk-queries = { $subject } solo hace consultas.
risk-rule-safe = La regla del proyecto «{ $subject }» lo clasifica como seguro.

## Guarded

risk-elevated = { $subject } lo ejecuta con los permisos de otro usuario.
risk-connects = { $subject } abre una sesión en otro sistema.
risk-sets-variable = Definir { $subject } puede cambiar lo que hacen los programas.
risk-reads-unknown = Lee { $subject }, y no se sabe adónde lleva hasta que se ejecuta.
risk-reads-outside = Lee { $subject }, que está fuera del proyecto.
risk-network = Hace una petición de red: { $subject }.
risk-reads-environment = { $subject } lee las variables de entorno, que pueden contener secretos.
risk-reads-secrets = Puede mostrar secretos: { $subject }.
risk-edits = Cambia archivos del proyecto: { $subject }.
risk-builds = { $subject } compila, comprueba o prueba el proyecto, lo que ejecuta su código.
risk-runs-code = { $subject } ejecuta código que aquí no se comprueba.
risk-unknown-program = No se sabe qué hace { $subject }.
risk-tool-reads = La herramienta { $subject } dice que solo lee.
risk-tool-reads-anywhere = La herramienta { $subject } dice que solo lee, pero puede acceder a internet.
risk-tool-destroys = La herramienta { $subject } dice que puede destruir datos.
risk-unknown-tool = No se sabe qué hace la herramienta { $subject }.
risk-installs = { $subject } instala o quita paquetes.
risk-changes-repository = { $subject } cambia el repositorio.
risk-changes-local = { $subject } cambia algo en este equipo.
risk-stops-own-process = Esto detiene un proceso que inició el agente de este chat.
risk-stops-process = { $subject } detiene un programa en ejecución.
risk-removes-file = Elimina { $subject } del proyecto.
risk-edits-secrets = Cambia { $subject }, que suele contener secretos.
risk-edits-autorun = Cambia { $subject }, que puede hacer que se ejecuten comandos sin preguntar.
risk-sends-data = { $subject } envía datos a otro sistema.
risk-changes-data = { $subject } cambia una base de datos.
risk-changes-remote = { $subject } cambia un sistema remoto.
risk-reads-many = { $subject } alcanza demasiados archivos para comprobar si contienen secretos.
risk-edits-temporary = Escribe { $subject }, en la carpeta temporal.
risk-edits-built = Cambia { $subject }, que Deshacer no cubre, pero que una compilación o una instalación vuelve a crear.
risk-removes-temporary = Elimina { $subject } de la carpeta temporal.
risk-removes-built = Elimina { $subject }, que una compilación o una instalación vuelve a crear.
risk-removes-secrets = Elimina { $subject }, que suele contener secretos.
risk-names-production = Cambia un sistema remoto, y «{ $subject }» sugiere que es producción.
risk-changes-shared-branch = { $subject } puede cambiar una rama o una etiqueta de la que dependen otras personas.
risk-sends-secrets = Puede enviar secretos a otro sistema: { $subject }.
risk-not-understood = Una parte de la solicitud no se entiende.
risk-rule-guarded = La regla del proyecto «{ $subject }» indica que requiere cautela.

## Dangerous

risk-too-long = Es demasiado largo o está demasiado anidado para comprobarlo.
risk-production = { $subject } cambia un sistema remoto en producción.
risk-looks-destructive = A juzgar por su nombre, { $subject } destruye algo.
risk-edits-outside = Cambia { $subject }, que está fuera del proyecto.
risk-edits-protected = Cambia { $subject }, donde se guardan el repositorio o las reglas del proyecto.
risk-changes-access = { $subject } cambia quién tiene acceso, algo difícil de deshacer.
risk-publishes = { $subject } publica o retira una versión, algo difícil de deshacer.
risk-disrupts-system = { $subject } puede detener un sistema o dejarlo inservible.
risk-removes-in-production = Elimina { $subject } mientras el entorno es producción.
risk-stops-many = { $subject } detiene todos los programas que coincidan, incluidos quizá los de otros trabajos.
risk-removes-unchecked = Elimina { $subject } en una carpeta que no se puede comprobar de antemano.
risk-moves-uncovered = Mueve { $subject }, que Deshacer no puede recuperar.
risk-overwrites-uncovered = Puede sobrescribir { $subject }, que Deshacer no puede recuperar.
risk-removes-uncovered = Elimina { $subject }, que Deshacer no puede recuperar.
risk-removes-outside = Elimina { $subject }, que está fuera del proyecto.
risk-discards-work = { $subject } descarta trabajo que quizá no exista en ningún otro sitio.
risk-rewrites-history = { $subject } reescribe o elimina el historial.
risk-deletes-files = { $subject } elimina o vacía archivos para siempre.
risk-destroys-resources = { $subject } destruye recursos y lo que contienen.
risk-destroys-data = { $subject } destruye datos almacenados.
risk-wipes-disk = { $subject } puede borrar un disco o un volumen.
risk-runs-download = { $subject } ejecuta código descargado.
risk-rule-dangerous = La regla del proyecto «{ $subject }» lo clasifica como peligroso.
