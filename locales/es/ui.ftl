# Model-translated from en-US. The glossary is in docs/languages.md.

## Everywhere

add = Añadir
cancel = Cancelar
choice = { $what }: { $name }
no = No
yes = Sí
check-again = Comprobar de nuevo
close = Cerrar { $name }
copied = Copiado
create = Crear
dismiss = Descartar
loading = Cargando…
open = Abrir
retry = Reintentar
unexpected = Algo ha fallado en la ventana: { $cause }

## The window

welcome-title = Te damos la bienvenida a Sightline
welcome-text = Abre un proyecto, señala sus archivos y habla de ellos con un agente de programación.
open-folder = Abrir carpeta
recent = Proyectos recientes
project-choice = Proyecto: { $name }
sidebar = Barra lateral
resize-sidebar = Ancho de la barra lateral
panes = Paneles
files = Archivos
threads = Hilos
chat = Chat
appearance = Apariencia
theme =
    { $theme ->
        [light] Claro
        [dark] Oscuro
       *[system] El tema del sistema
    }
density =
    { $density ->
        [touch] Amplio, para pantallas táctiles
        [compact] Compacto, para ratón
       *[automatic] Espaciado según el dispositivo
    }
branch = En la rama { $name }

## Actions, the palette and the menu bar of macOS

palette = Paleta de comandos
palette-search = Buscar una acción
palette-nothing = Ninguna acción contiene estas palabras.
palette-tab = Ir a la pestaña
palette-this-tab = Esta pestaña
action-search-names = Buscar archivos por nombre
action-search-contents = Buscar en los archivos
action-find = Buscar en el archivo abierto
action-save = Guardar el archivo abierto
action-add-file = Añadir el archivo abierto al contexto del chat
action-refresh = Actualizar los archivos
action-collapse = Contraer todas las carpetas
action-message = Ir al cuadro de mensaje
action-stop = Detener el agente
action-oldest-card = Ir a la tarjeta pendiente más antigua
action-eye =
    { $on ->
        [true] Dejar de compartir mi vista
       *[false] Compartir mi vista
    }
action-spoken-terminals =
    { $on ->
        [true] Desactivar el lector de pantalla en las terminales
       *[false] Activar el lector de pantalla en las terminales
    }
action-tools = Mostrar las herramientas de este chat
action-undo-turn = Deshacer el último turno…
action-next-tab = Pestaña siguiente
action-previous-tab = Pestaña anterior
action-tab-right = Mover la pestaña a la derecha
action-tab-left = Mover la pestaña a la izquierda
action-close-tab = Cerrar la pestaña
action-show = Mostrar { $pane }
action-zoom-in = Aumentar el zoom de la ventana
action-zoom-out = Reducir el zoom de la ventana
action-zoom-reset = Restablecer el zoom
quit = Salir de Sightline
quit-busy-title =
    { $count ->
        [1] ¿Salir mientras una pestaña sigue trabajando?
       *[other] ¿Salir mientras { $count } pestañas siguen trabajando?
    }
quit-busy-text = Se detendrá lo que esté en ejecución. Las conversaciones y los borradores se conservan.
quit-busy-yes = Detener y salir
quit-processes-title =
    { $count ->
        [1] ¿Salir con un proceso aún en ejecución?
       *[other] ¿Salir con { $count } procesos aún en ejecución?
    }
quit-processes-text = Se detendrá todo lo siguiente. Las conversaciones y los borradores se conservan.
quit-unsaved-title = ¿Salir y perder lo que no se ha guardado?
quit-unsaved-text = El texto más reciente de estas pestañas no se pudo escribir en el disco. Libera espacio o copia antes el texto.
quit-unsaved-yes = Salir de todos modos
menu =
    { $id ->
        [file] Archivo
        [edit] Edición
        [view] Visualización
        [chat] Chat
        [window] Ventana
        [help] Ayuda
       *[app] Sightline
    }
menu-role =
    { $role ->
        [services] Servicios
        [hide] Ocultar Sightline
        [hide-others] Ocultar otras apps
        [show-all] Mostrar todo
        [undo] Deshacer
        [redo] Rehacer
        [cut] Cortar
        [copy] Copiar
        [paste] Pegar
        [select-all] Seleccionar todo
        [minimize] Minimizar
        [maximize] Zoom
       *[fullscreen] Pantalla completa
    }

## Settings and Help

settings = Ajustes
language = Idioma
language-system = El idioma del sistema
theme-label = Tema
density-label = Espaciado
zoom = Zoom
settings-file = El archivo de ajustes
settings-file-text = Lo que sigue se guarda al instante en { $file }. Tus comentarios se conservan, y lo que edites allí aparece aquí.
settings-edit = Editar settings.toml
settings-broken = El archivo tiene un error que impide leerlo. Cuando lo corrijas, sus ajustes aparecerán aquí.
settings-built-in = El agente integrado
settings-keys = Claves y comprobaciones
settings-add =
    { $section ->
        [agents] Añadir un agente
        [models] Añadir un modelo a mano
       *[mcp] Añadir un servidor MCP
    }
setting =
    { $key ->
        [default_agent] Agente predeterminado
        [default_model] Modelo predeterminado
        [editor] Editor
        [roles] Roles, uno por línea
        [max_entries] Máximo de carpetas en el selector
        [timeout_seconds] Segundos de espera por herramienta
        [max_attempts] Intentos por llamada a herramienta
        [name] Nombre
        [command] Comando
        [args] Argumentos, uno por línea
        [env] Variables, un NOMBRE=valor por línea
        [terminal] Comando de terminal y argumentos, uno por línea
        [terminal_resume] Comando de terminal para reanudar, una parte por línea
        [provider] Proveedor
        [model] Modelo
        [base_url] Dirección, si no es la habitual
        [api_key_env] Variable que contiene la clave
        [headers] Encabezados, un Nombre: valor por línea
        [client_id] ID de cliente
        [client_secret_env] Variable con el secreto del cliente
        [scopes] Ámbitos, uno por línea
        [callback_port] Puerto para la respuesta del navegador
       *[url] Dirección, en lugar de un comando
    }
setting-editor-hint = El programa y sus argumentos, uno por línea. {"{"}path{"}"} y {"{"}line{"}"} se sustituyen.
setting-headers-hint = Toma una clave de una variable, como en Authorization: Bearer ${"{"}SHOP_TOKEN{"}"}
setting-oauth = Datos de inicio de sesión, que pocos servidores necesitan
setting-first-found = El primero que se encuentre
setting-first-listed = El primero de la lista
setting-locked = Solo se puede cambiar en el archivo, porque aquí se perderían sus espacios exactos.
setting-saved = Guardado
setting-edit = Editar { $name }
setting-remove-text = Se quita de settings.toml.
setting-id = ID
setting-id-hint =
    { $section ->
        [agents] Un nombre corto. Con el de un agente conocido, como claude, solo cambian los campos que rellenes.
       *[other] Un nombre corto, con el que otros ajustes se refieren a él.
    }
setting-id-invalid = Indica un ID que aún no esté en uso.
setting-blank = Rellena al menos un campo.
help = Ayuda
help-version = Sightline { $version }
help-releases = Versiones
command-add = Añadir el comando «sightline»
command-added =
    { $found ->
        [true] El comando «sightline» está en { $folder }.
       *[false] El comando «sightline» está en { $folder }. Añade esa carpeta a tu PATH.
    }
help-command = Línea de comandos
help-command-text = Con el comando «sightline», un terminal o un editor abre una carpeta o añade un archivo al chat.
help-shortcuts = Atajos de teclado
diagnostics = Diagnóstico
diagnostics-text = Datos para informar de un fallo: versiones, agentes, modelos y errores en los ajustes. No incluyen claves, variables, argumentos, chats ni registros.
diagnostics-copy = Copiar el diagnóstico
diagnostics-show = Qué se copia

## The folder picker

picker-path = Ruta
picker-path-placeholder = Escribe o pega una ruta
picker-browse = Examinar
picker-crumbs = Carpetas superiores
picker-home = Carpeta personal
picker-drives = Unidades
picker-filter = Filtrar por nombre
picker-hidden = Mostrar ocultas
picker-folders = Carpetas
picker-empty = Aquí no hay carpetas
picker-no-match = Ninguna carpeta coincide
picker-truncated = La lista está incompleta. Filtra por nombre para llegar al resto.
picker-new-name = Nombre de la nueva carpeta
picker-system = Diálogo del sistema…
new-folder = Nueva carpeta

## Files

folder-empty = Carpeta vacía
actions-for = Acciones para { $name }
add-to-context = Añadir al contexto del chat
added-to-context = Se añadió { $name } al contexto del chat
added-to-terminal = Se puso la ruta de { $name } en la terminal
open-in-editor = Abrir en mi editor
reveal = Mostrar en la carpeta
copy-path = Copiar ruta
copy-paths = Copiar rutas
new-file = Nuevo archivo
rename = Renombrar
rename-title = Renombrar { $name }
name = Nombre
in-folder = En { $folder }
move = Mover
move-title =
    Mover { $count ->
        [1] { $name }
       *[other] { $count } elementos
    } a
move-here = Mover aquí
moved =
    { $count ->
        [1] Se movió { $name }
       *[other] Se movieron { $count } elementos
    } a { $folder }
download = Descargar
download-title =
    Guardar una copia de { $count ->
        [1] { $name }
       *[other] { $count } elementos
    } en
download-here = Guardar aquí
copying = Copiando…
moving = Moviendo…
deleting = Moviendo a la papelera…
copied-as = Copiado como { $names }
delete = Eliminar
delete-title =
    ¿Mover { $count ->
        [1] { $name }
       *[other] { $count } elementos
    } a la papelera?
delete-text = Lo que está en la papelera del sistema se puede restaurar. Los cambios sin guardar siguen en su pestaña.
delete-yes = Mover a la papelera
select = Seleccionar
selection = Selección
selected =
    { $count ->
        [one] { $count } seleccionado
       *[other] { $count } seleccionados
    }
select-done = Terminar la selección
dragged =
    { $count ->
        [1] { $name }
       *[other] { $count } elementos
    }
project-actions = Acciones para el proyecto
refresh = Actualizar
collapse-all = Contraer todo
git-mark =
    { $mark ->
        [added] Añadido
        [deleted] Eliminado
        [conflicted] En conflicto
        [untracked] Sin seguimiento
        [ignored] Ignorado
        [inside] Contiene cambios
       *[modified] Modificado
    }
git-letter =
    { $mark ->
        [added] A
        [deleted] D
        [conflicted] !
        [untracked] U
        [inside] •
       *[modified] M
    }

## Search

search-files = Buscar archivos
search-clear = Borrar la búsqueda
search-in = Buscar en
search-names = Nombres
search-contents = Contenido
search-regex = Expresión regular
search-results = Resultados de la búsqueda
search-stop = Detener la búsqueda
searching = Buscando…
search-nothing = Sin resultados. No se busca en los archivos ignorados.
search-stopped = Búsqueda detenida: puede haber más.
search-truncated = Hay más. Sigue escribiendo para acotar.
search-count =
    { $lines ->
        [one] { $lines } línea
       *[other] { $lines } líneas
    } en { $files ->
        [one] { $files } archivo
       *[other] { $files } archivos
    }
search-line = Línea { $line }: { $text }

## The viewer

viewer = Visor
resize-viewer = Ancho del visor
open-files = Archivos abiertos
unsaved = Cambios sin guardar
save = Guardar
find = Buscar
show-source = Mostrar el código fuente
show-rendered = Mostrar con formato
contents-of = Contenido de { $name }
file-unshown = No se puede mostrar este archivo
file-missing = Este archivo ya no está en el disco
open-in-default-app = Abrir en la aplicación predeterminada
changed-on-disk = { $name } ha cambiado en el disco y tienes cambios sin guardar.
deleted-on-disk = { $name } ya no está en el disco y tienes cambios sin guardar.
undone-on-disk = { $name } ha cambiado al deshacer, y tus cambios sin guardar no han podido adaptarse. Si guardas tu versión, volverá lo que se deshizo.
keep-mine = Guardar mi versión
take-theirs = Descartar mis cambios
discard-title = ¿Descartar tus cambios en { $name }?
discard-text = No hay otra copia de este texto.
close-edited-title = ¿Guardar tus cambios en { $name }?
close-edited-discard = No guardar
image-size = { $width } × { $height } píxeles
image-broken = No es una imagen válida de su tipo.
image-actual-size = Mostrar a tamaño real
pdf-page = Página { $number } de { $count }
pdf-locked = Está protegido con contraseña.
pdf-broken = No es un PDF válido: { $cause }
zoom-in = Ampliar
zoom-out = Reducir

## The editor's own panels. In the two messages that have one, $ stands for a number.

editor-replace-with = Reemplazar por
editor-next = Siguiente
editor-previous = Anterior
editor-all = Seleccionar todo
editor-match-case = Distinguir mayúsculas
editor-by-word = Palabras completas
editor-replace = Reemplazar
editor-replace-all = Reemplazar todo
editor-close = Cerrar el panel
editor-go-to-line = Ir a la línea
editor-go = Ir
editor-control-character = Carácter de control
editor-current-match = Coincidencia actual
editor-on-line = en la línea
editor-replaced-all = Coincidencias reemplazadas: $
editor-replaced = Se reemplazó la coincidencia de la línea $

## Tabs and threads

chats = Chats
new-chat = Nuevo chat
chat-untitled = Chat con agente
more-tabs = Más pestañas
tab-actions = Acciones para esta pestaña
tab-left = Mover a la izquierda
tab-right = Mover a la derecha
close-others = Cerrar las demás
reopen-tab = Reabrir la pestaña cerrada
select-in-threads = Seleccionar en Hilos
copy-thread-id = Copiar el ID del hilo
rename-thread = Renombrar el hilo
archive = Archivar
unarchive = Desarchivar
delete-threads = Eliminar { $count ->
        [one] hilo
       *[other] hilos
    }…
delete-threads-checking = Comprobando qué se conservaría…
delete-threads-title = ¿Eliminar { $count ->
        [one] «{ $title }»
       *[other] { $count } hilos
    }?
delete-threads-text = Sus mensajes, adjuntos, subagentes e historial para deshacer se eliminan para siempre, también de las copias de seguridad, y termina todo lo que se ejecute en { $count ->
        [one] él
       *[other] ellos
    }. Los archivos de tu proyecto se quedan como están.
delete-threads-others = y { $count } más
deleting-threads = Eliminando…
deleted-threads = { $count ->
        [one] Se eliminó el hilo.
       *[other] Se eliminaron { $count } hilos.
    }
export =
    { $format ->
        [json] Exportar como JSON
       *[text] Exportar como Markdown
    }
exported = Guardado como { $name }
exporting = Exportando…
importing = Importando…
undo-working = Escribiendo los archivos…
close-busy-title =
    { $count ->
        [1] ¿Detener lo que se ejecuta aquí?
       *[other] ¿Detener lo que se ejecuta en { $count } pestañas?
    }
close-busy-text =
    { $place ->
        [shell] Un comando sigue en ejecución en la terminal y se finalizará.
       *[chat] Puede que el agente, o un comando que inició, siga trabajando, y se detendrá. La conversación se conserva.
    }
close-busy-yes = Detener y cerrar
tabs-closed =
    { $count ->
        [1] Se cerró la pestaña «{ $title }». Su hilo y su borrador se conservan.
       *[other] Se cerraron { $count } pestañas. Sus hilos y borradores se conservan.
    }
reopen = Reabrir
project-gone = No se encuentra { $name }
locate = Localizar…
locate-title = ¿Dónde está ahora { $name }?
locate-here = Usar esta carpeta
chats-split = Chats en su propia ventana
chats-join = Chats en esta ventana
chats-elsewhere = Los chats están en su propia ventana
chats-show = Mostrar los chats
no-chat-title = No hay ningún chat abierto
no-chat-text = Inicia uno o elige uno anterior en Hilos.
no-chat-start = Iniciar un chat
threads-empty-title = Aún no hay hilos
threads-empty-text = Tus conversaciones aparecerán aquí.
search-messages = Buscar en los mensajes
search-no-message = Ningún mensaje contiene estas palabras.
group-threads = Agrupar o importar hilos
group-by-project = Por proyecto
group-by-status = Por estado
thread-group =
    { $status ->
        [needs-you] Te necesitan
        [running] En ejecución
        [unread] Sin leer
        [archived] Archivados
       *[rest] Anteriores
    }
thread-hint = { $title }, en { $project }
activity =
    { $badge ->
        [waiting] Necesita tu respuesta
        [failed] Ha fallado
        [working] Trabajando
        [unread] Sin leer
       *[ready] Listo
    }
age-now = ahora
age-minutes = { $count } min
age-hours = { $count } h

## Terminals

new-terminal = Nueva terminal
new-agent-terminal = { $agent } en una terminal
continue = Continuar
continue-in-terminal = Continuar en la terminal
continue-in-chat = Continuar en el chat
leave-terminal-title = ¿Salir de la terminal?
leave-terminal-text = Si el agente sigue trabajando allí, se detendrá. Después, el chat se pone al día con lo que se dijo.
terminal-reading = Este hilo continúa en su terminal.
terminal-return = Volver a la terminal
terminal-input = Terminal
terminal-too-much = Hay demasiada salida para leerla. Recorre las líneas para oírla.
terminal-actions = Acciones para la terminal
terminal-asleep-title = Esta terminal aún no está en marcha
terminal-asleep-text = Tras un reinicio, nada se inicia hasta que vuelves a usarlo.
terminal-start = Iniciar
terminal-again = Iniciar de nuevo
terminal-exited = Terminó con el código { $status }
terminal-copy = Copiar
terminal-paste = Pegar
terminal-to-chat = Enviar la selección al chat
terminal-key =
    { $key ->
        [escape] Esc
        [tab] Tab
        [interrupt] Ctrl+C
        [up] ↑
       *[down] ↓
    }

## Background processes

processes = Procesos
processes-earlier =
    { $count ->
        [one] 1 más terminado
       *[other] { $count } más terminados
    }
processes-running-elsewhere = { $count } en ejecución en otros proyectos
processes-failed-elsewhere = { $count } con error en otros proyectos
processes-dismiss-ended = Descartar terminados
process-status =
    { $status ->
        [stopping] Deteniendo…
        [stopped] Detenido
        [finished] Completado
        [failed] Falló con el código { $code }
        [ended] Terminado
       *[running] En ejecución
    }
process-age =
    { $unit ->
        [day] { $count } d
        [hour] { $count } h
        [minute] { $count } min
       *[second] { $count } s
    }
process-ended-ago =
    { $unit ->
        [day] hace { $count } d
        [hour] hace { $count } h
        [minute] hace { $count } min
       *[now] ahora mismo
    }
process-started = Inicio: { $time }
process-by-user = por ti
process-sandboxed = en el sandbox
process-by-agent = por { $agent }
process-in-project = en { $name }
process-open-port = Abrir { $address } en el navegador
process-stop = Detener { $command }
process-restart = Reiniciar { $command }
process-dismiss = Descartar { $command }
process-log-of = Mostrar el registro de { $command }
process-stop-this = Detener el proceso
process-restart-this = Reiniciar el proceso
process-dismiss-this = Descartar el proceso
process-show-log = Mostrar el registro
process-move = Pasar a segundo plano
process-ends-with-chat = Termina al cerrar la pestaña de su chat.
process-output = Salida
process-to-end = Seguir la salida más reciente
process-log-cut = Se descartó la salida más antigua.
process-log-failed = No se puede mostrar el registro
process-log-waiting = Lo que imprima el proceso aparece aquí.
process-log-empty-title = Sin salida
process-log-empty-text = El proceso terminó sin imprimir nada.
process-no-log-title = No hay registro que mostrar
process-no-log-text = El agente que inició este proceso se queda con su salida. Si lo reinicias, Sightline lo ejecuta y muestra su registro.
process-restart-with-log = Reiniciar con registro
process-rerun-title = ¿Volver a ejecutar este comando?
process-rerun-text = { $agent } lo ejecutó una vez. Se vuelve a ejecutar entero, no solo la parte que quedó en segundo plano.
process-rerun-yes = Volver a ejecutar
tool-process =
    { $status ->
        [stopping] Deteniendo…
        [stopped] Detenido
        [finished] Completado en segundo plano
        [failed] Falló en segundo plano con el código { $code }
        [ended] Se ejecutó en segundo plano y ya terminó
       *[running] En ejecución en segundo plano
    }
run = Ejecutar
run-open = Ejecutar un script o un comando…
run-title = Ejecutar en { $project }
run-field = Script o comando
run-choices = Qué ejecutar
run-typed = tal como está escrito
run-already = en ejecución
run-more = Escribe para encontrar los demás scripts ({ $count }).
run-empty-title = Este proyecto no tiene scripts
run-empty-text = Escribe cualquier comando y se ejecutará en segundo plano. Aquí aparecerían los scripts de un package.json, Makefile, justfile o Cargo.toml.

## The composer

message = Mensaje
message-placeholder = Pregunta o describe una tarea. @ añade un archivo
message-placeholder-busy = Escribe el siguiente mensaje. Quedará en cola
send = Enviar
send-blank = Escribe primero un mensaje
send-later = Enviar cuando el agente termine
stop = Detener
context = Contexto
chip-pin = Fijar { $path }
chip-pin-hint = Conservar para los siguientes mensajes
chip-remove = Quitar { $path }
chips-more = { $count } más
chip-missing = no existe
chip-missing-hint = { $path } se ha renombrado, movido o eliminado. El agente recibe igualmente esta ruta.
agent = Agente
agent-none = Sin agente
agent-missing = No se encontró el comando { $command }
agent-in-new-chat = Inicia un chat nuevo
mode = Modo
choice-kind =
    { $kind ->
        [model] Modelo
        [effort] Esfuerzo
       *[other] { $name }
    }
choice-more = Más opciones del agente
continue-with = Continuar con { $agent }
continue-with-hint = A partir de un resumen que puedes editar
continue-with-other = Continuar con otro agente
usage = Contexto usado
usage-fill = Tokens del contexto usados: { $used } de { $size }
usage-cost = El coste, según el agente
connection-label = Conexión
connection =
    { $type ->
        [connecting] Conectando…
        [idle] Inactivo
        [streaming] Respondiendo
        [awaiting] Esperando confirmación
        [error] Error
        [reconnecting] Reconectando ({ $attempt }/{ $of })
        [disconnected] Desconectado
       *[asleep] Sin iniciar
    }
attach = Adjuntar archivos
attachment-hint = { $name }, { $kilobytes } kB. Su contenido se envía con el mensaje.
complete-paths = Archivos y carpetas
complete-commands = Comandos del agente

## The queue

queue = Mensajes en cola
queue-waiting = { $count } en cola
queue-paused = { $count } en cola, en pausa
queue-editing = { $count } en cola, a la espera de tu edición
queue-resume = Reanudar
queue-resume-all = Reanudar la cola
queue-actions = Acciones para este mensaje
queue-send-now = Enviar ahora
queue-preview = Mostrar u ocultar lo que lo acompaña
queue-edit = Editar
queue-text = Texto en cola
queue-up = Subir
queue-down = Bajar
queue-remove = Quitar

## The eye

share-view = Compartir la vista
view-preview = Se comparte con el siguiente mensaje
view-recipient = para { $agent }
view-switch = Compartir lo que hay en mi pantalla
view-on-hint = Tu vista se comparte. Pulsa el ojo para dejar de hacerlo.
view-off-hint = Tu vista no se comparte. Pulsa el ojo para compartirla.
view-unchanged = Ya se compartió, así que no se envía de nuevo:
view-withheld = No se envía porque puede contener secretos: { $name }
view-nothing = No hay texto oculto.
view-alone = Un comando con barra se envía solo. Las etiquetas, los adjuntos y la vista esperan al siguiente mensaje.
view-alone-escape = Si no es un comando, pon un espacio delante.
view-chip = Vista
view-chip-unchanged = Misma vista

## The transcript

conversation = Conversación
chat-empty-title = Pregunta sobre { $project }
chat-empty-mouse = Para señalarle al agente un archivo o una carpeta, haz clic derecho encima y elige Añadir al contexto del chat.
chat-empty-touch = Para señalarle al agente un archivo o una carpeta, toca su botón ⋯ y elige Añadir al contexto del chat.
chat-unreadable = No se puede abrir este chat
to-end = Ir al último mensaje
you = Tú
copy-reply = Copiar la respuesta
attached = Adjuntos
hidden-block = Lo que se envió con este mensaje
thinking = Razonando
thought = Razonamiento
progress-starting = Iniciando { $agent }…
progress-working = Trabajando…
progress-copying = Copiando los archivos del proyecto para poder deshacer, antes de que cambie nada…
progress-stopping = Deteniendo…
progress-silent =
    Sin noticias desde hace { $minutes ->
        [0] { $seconds } s
       *[other] { $minutes } min { $seconds } s
    }
plan = Plan
plan-progress = { $done } de { $count } completados
plan-status =
    { $status ->
        [completed] Hecho
        [in_progress] En curso
       *[pending] Pendiente
    }
plan-approval = Aprobación del plan
plan-approval-title = { $agent } tiene un plan
question = Pregunta
question-title = { $agent } pregunta
question-answer = Responder
question-skip = Omitir
question-state =
    { $state ->
        [answered] Respondida
        [skipped] Omitida
       *[cancelled] Sin responder
    }
unknown-update = Una actualización que Sightline no conoce: { $kind }
tool-count =
    { $count } { $kind ->
        [read] { $count ->
            [one] lectura
           *[other] lecturas
        }
        [edit] { $count ->
            [one] edición
           *[other] ediciones
        }
        [search] { $count ->
            [one] búsqueda
           *[other] búsquedas
        }
        [execute] { $count ->
            [one] comando
           *[other] comandos
        }
       *[other] { $count ->
            [one] llamada a herramienta
           *[other] llamadas a herramientas
        }
    }
tool-untitled = Llamada a herramienta
tool-output-cut = (Solo se conserva el final de la salida.)
tool-shortened = Esta llamada es demasiado grande para conservarla entera. Aquí se omiten algunas partes.
tool-lines-left-out =
    { $count ->
        [one] Se omite 1 línea más.
       *[other] Se omiten { $count } líneas más.
    }
tool-verb =
    { $kind ->
        [read] Leer
        [edit] { $state ->
            [done] Editó
           *[other] Editar
        }
       *[execute] { $state ->
            [done] Ejecutó
           *[other] Ejecutar
        }
    }
tool-state =
    { $state ->
        [done] Hecho
        [failed] Ha fallado
        [denied] Lo cancelaste
        [refused] Rechazado: falta un rol
        [cancelled] Sin terminar
       *[running] En ejecución
    }
tool-retrying = Reintentando ({ $attempt }/{ $of })
tool-timed-out =
    { $state ->
        [cancelled] Cancelado tras agotarse el tiempo ({ $seconds } s)
       *[other] Tiempo agotado ({ $seconds } s)
    }
timed-out = Llamada con el tiempo agotado
timed-out-text = No daba señales, así que se finalizó. Puede que se haya hecho una parte.
approval = Permiso
approval-once = Permitir deja que { $agent } haga esto una vez, sin salir de ningún sandbox.
approval-tall = Esta solicitud es larga. Léela desde el principio.
approval-lifts = Permitir puede ejecutar esto fuera del sandbox de { $agent }.
approval-inside = Permitir deja que { $agent } haga esto una vez, dentro del sandbox.
approval-outside = Permitir ejecuta esto fuera del sandbox, donde puede usar todos tus archivos, tus claves y tu red.
approval-way-out = Fuera del sandbox
approval-only-always = El agente no ofrece permitirlo una sola vez, y Sightline nunca responde «siempre».
forced-own-rule = Tu regla «{ $rule }» de { $file } pide que se pregunte por esto.
forced-planning = Esto cambia algo, y { $agent } solo debería planificar.
forced-mask = Esto escribe «[masked value]» en un archivo, quizá sobre el secreto que representa.
forced-script = Esto puede cambiar { $file }, que un hook o un servidor ejecuta sin preguntar.
allow = Permitir
allow-in = Permitir ({ $seconds })
deny = Denegar
close-card = Cerrar
always = Permitir siempre…
always-pattern = Qué permitir a partir de ahora
always-text = Un * final representa cualquier palabra posterior. Vale para todos los agentes, y nunca para una solicitud peligrosa.
always-chat = En este chat
always-project = En este proyecto
always-half-hour = En este chat, 30 minutos
instead = Hacer otra cosa…
instead-placeholder = ¿Qué debería hacer en su lugar?
instead-send = Denegar y enviar
role-missing =
    Esto requiere { $count ->
        [1] el rol
       *[other] los roles
    } { $roles }, que no tienes, así que se rechazó la solicitud de { $agent }.
role-alternatives = Alternativas
role-local = Los roles vienen de tus propios ajustes y no son una autenticación.
level =
    { $level ->
        [safe] Seguro
        [dangerous] Peligroso
       *[guarded] Con cautela
    }
access =
    { $access ->
        [read] Lee
       *[write] Escribe
    }
outcome =
    { $by ->
        [safe] Pasó por ser seguro
        [mode] Pasó por el modo { $detail }
        [sandbox] Pasó dentro del sandbox
        [grant] Siempre permitido: { $detail }
        [allowed] Lo permitiste
        [granted] Lo permitiste a partir de ahora: { $detail }
        [denied] Lo denegaste
        [refused] Rechazado: requiere { $detail }
       *[none] Sin responder
    }
badge-production =
    { $id ->
        [prod] PRODUCCIÓN
       *[other] PRODUCCIÓN { $id }
    }
failure = Fallo
failure-returned = Tu mensaje ha vuelto al cuadro de abajo.
failure-reworded = Enviar toma lo que hay ahora en el cuadro. Reintentar envía tu mensaje tal como estaba:
failure-requeued = Tu mensaje ha vuelto al principio de la cola.
failure-resend = Reintentar envía de nuevo tu último mensaje.
failure-continue = El agente puede continuar desde aquí.
failure-ran = Sus herramientas ya se ejecutaron, así que tu mensaje no se reenvía. El agente puede continuar desde aquí.
subagent = Subagente
subagent-state =
    { $state ->
        [running] trabajando
        [failed] falló
       *[stopped] detenido
    }
subagent-note = Un subagente recibe sus mensajes del agente que lo inició.
subagent-parent = Abrir su hilo
notice-from-terminal = En la terminal:
notice-terminal-untold = Lo que se dijo en la terminal no se muestra aquí porque { $agent } no pudo repetirlo.
notice-stopped = Lo detuviste.
notice-unprompted = { $agent } continuó por su cuenta.
notice-subagent-stopped = Se detuvo antes de terminar.
notice-no-reply = { $agent } terminó su turno sin responder.
notice-token-limit = La respuesta alcanzó el límite de longitud del modelo.
notice-step-limit = { $agent } alcanzó su límite de pasos por turno.
notice-declined = { $agent } se negó a continuar.
notice-forgotten = { $agent } no pudo restaurar esta conversación, así que no sabe nada de los mensajes anteriores.
notice-may-not-ask = No se conoce ningún modo de { $agent } que pregunte antes, así que puede editar archivos y ejecutar comandos sin preguntar.
notice-compacted = { $agent } sustituyó los mensajes anteriores por un resumen para hacer sitio.
notice-content-not-shown = { $agent } envió una imagen u otro contenido que Sightline no muestra.

## Markdown

copy-code = Copiar el código
markdown-image = Imagen: { $description }
markdown-no-heading = Este archivo no tiene el encabezado «{ $name }».
markdown-checked = Hecho
markdown-unchecked = Sin hacer
link-title = ¿Abrir este enlace?
link-open = Abrir en el navegador

## Getting an agent

get-agent-any = Añade un modelo o instala un agente para empezar a chatear
get-agent-model = El agente integrado necesita un modelo
get-agent-this = No se encontró { $agent }
get-agent-text = Sightline instala el agente en su propia carpeta de datos, con Node.js si hace falta. Mientras tanto, tu borrador se conserva.
get-agent-path = Carpetas en las que se buscó
get-agent-found = Se encontró { $agent }
get-agent-still-missing = Sigue sin encontrarse
agents = Agentes
agent-needs-model = No hay nada que instalar. Necesita una clave de API o un modelo local.
models = Modelos
models-page = Modelos y servidores MCP
models-none = El agente integrado aún no tiene modelo.
model-add = Añadir un modelo
model-added = Se añadió { $model } al agente integrado
model-look = Buscar modelos locales
model-local =
    { $count ->
        [0] { $server } está en marcha, pero aún no tiene modelos.
       *[other] { $server } está en marcha. Elige un modelo para añadirlo:
    }
model-local-none = Ni Ollama, ni LM Studio, ni llama.cpp responden en su puerto habitual. Inicia uno y vuelve a buscar, o indica su dirección abajo.
model-provider = Proveedor
provider =
    { $id ->
        [anthropic] Anthropic
        [openai] OpenAI
        [gemini] Google Gemini
        [ollama] Ollama
       *[other] Compatible con OpenAI
    }
model-address = Dirección
model-address-example = http://127.0.0.1:1234/v1
model-key = Clave de API
model-key-note =
    { $needed ->
        [true] Se guarda en el llavero del sistema.
       *[other] Solo si el servidor la pide. Se guarda en el llavero del sistema.
    }
model-key-noticed = Déjala vacía para usar la clave de { $variable }.
model-key-for = Clave de API para { $model }
model-key-enter = Introducir una clave
model-key-from = Viene de { $variable }
model-name = Modelo
model-list = Listar modelos
model-offered = Modelos disponibles
model-offered-none = No ofrece ningún modelo.
model-asking = Consultando…
model-checking = Comprobando…
model-ready = No se encontraron problemas
model-remove = Quitar
model-remove-title = ¿Quitar { $model }?
model-remove-text = Se quita de settings.toml, y su clave se borra del llavero salvo que otro modelo la use.
servers = Servidores MCP
server-starting = Comprobando…
servers-text =
    { $count ->
        [0] No hay ninguno. Añádelos bajo [mcp] en { $file }.
       *[other] Vienen de [mcp] en { $file }, y todos los agentes los reciben.
    }
server-sign-in =
    { $state ->
        [waiting] Termina de iniciar sesión en tu navegador.
        [signed-in] Sesión iniciada
        [signed-in-for-this-run] Sesión iniciada hasta que se cierre Sightline, porque ningún llavero pudo guardarla
        [needs-scope] Necesita más acceso. Vuelve a iniciar sesión para dárselo.
       *[needed] Sin sesión iniciada
    }
server-ready =
    { $count ->
        [one] Funciona, con { $count } herramienta
       *[other] Funciona, con { $count } herramientas
    }
server-failed = No se inició: { $error }
tools = Herramientas
tools-all = Este chat no trata de un tipo de objeto que el proyecto incluya en [affinity], así que no se excluye ninguna herramienta por ello.
tools-narrowed = Este chat trata de un objeto de tipo «{ $type }». Al modelo solo se le ofrece lo que .sightline/project.toml indica para ese tipo.
tools-unknown = La entrada nombra herramientas que no existen aquí: { $names }
tools-outside = Esto vale para los servidores de settings.toml y para las herramientas propias de Sightline. { $agent } tiene además sus propias herramientas, que aquí no se restringen.
tool-about =
    { $name ->
        [read_file] Lee un archivo o mira una imagen
        [list_folder] Lista una carpeta
        [find_files] Busca archivos por su nombre
        [search_files] Busca en el texto de los archivos
        [edit_file] Reemplaza texto en un archivo
        [write_file] Crea o reemplaza un archivo
        [run_command] Ejecuta un comando
        [plan] Muestra una lista de tareas
        [subagent] Encarga una tarea a un subagente
        [show_capabilities] Dice al modelo qué herramientas están activas
        [start_process] Inicia un proceso en segundo plano, como un servidor de desarrollo
        [read_process] Lee la última salida de un proceso en segundo plano
        [list_processes] Lista los procesos en segundo plano del proyecto
        [stop_process] Detiene un proceso en segundo plano
        [run_outside_sandbox] Ejecuta un comando fuera del sandbox
       *[other] Una de las herramientas propias de Sightline
    }
tool-offered =
    { $reason ->
        [always] Activa: se ofrece siempre
        [listed] Activa: indicada para «{ $type }»
        [not-listed] Inactiva: no indicada para «{ $type }»
        [not-read-only] Inactiva: el chat está en modo de solo lectura
       *[with-all] Activa: nada limita las herramientas
    }
agents-manage = Gestionar agentes
agents-text = Cada agente externo usa su propia sesión, instrucciones, habilidades y servidores MCP, igual que en una terminal.
agent-found = Encontrado
agent-ready = Listo
agent-signed-in = Sesión iniciada: { $account }
agent-signed-out = Sin sesión iniciada
agent-needs-adapter = Se encontró tu { $cli }. Necesita un adaptador para funcionar aquí.
agent-key = { $key } está definida en tu entorno, así que { $agent } factura a esa clave y no a una suscripción.
agent-install = Instalar
agent-install-adapter = Instalar el adaptador
agent-install-own = Instalar una copia que Sightline actualice
agent-update = Actualizar
agent-up-to-date = { $agent } está al día
agent-roll-back = Cambiar a { $version }
agent-remove = Quitar esta copia
agent-remove-hint = Se volverá a usar la que haya en tu PATH
agent-work =
    { $work ->
        [node] Descargando Node.js… { $count } %
        [packages] { $count ->
            [0] Instalando…
            [one] Instalando… { $count } paquete descargado
           *[other] Instalando… { $count } paquetes descargados
        }
        [signing-in] Iniciando sesión. Si se abre el navegador, termina allí.
       *[checking] Comprobando…
    }
agent-add = Añadir tu propio agente
agent-add-text = Cualquier programa que hable ACP. Se añade a { $file }.
agent-command = Comando
agent-arguments = Argumentos, uno por línea
sign-in = Iniciar sesión
sign-out = Cerrar sesión
sign-in-by = Iniciar sesión: { $method }
sign-in-key = Clave de API
sign-in-key-text = { $agent } guarda la clave en lugar de su sesión actual. Sightline no la guarda. Déjala vacía para usar la clave de tu entorno.
import-open = Importar sus conversaciones
import-from = Importar de { $agent }
import-title = Importar una conversación de { $agent }
import-text =
    { $count ->
        [0] No tiene ninguna en { $project } que no esté ya aquí.
       *[other] Estas se iniciaron en { $project }, fuera de Sightline.
    }

## Trust

trust = Confianza
trust-title = ¿Confías en lo que { $project } configura para los agentes?
trust-text = Los agentes aplican estos archivos al iniciarse y pueden ejecutar sus comandos sin preguntar.
trust-once = Solo se te volverá a preguntar por lo que sea nuevo o haya cambiado.
trust-yes = Confiar e iniciar
trust-findings = Lo que configura el proyecto
trust-cut = Solo se muestra el principio. Abre el archivo para leer el resto.
trust-kind =
    { $kind ->
        [hook] Hooks
        [server] Un servidor MCP
        [program] Un programa
        [script] Un script que se ejecuta
        [allow] Reglas de permiso
        [unreadable] Un archivo que no se puede comprobar,
       *[setting] Un ajuste
    } para { $agent }

## An agent's log

show-log = Mostrar el registro del agente
log = Registro
log-title = Registro: { $title }
log-only-stderr = Mostrar solo lo que imprimió
log-copy = Copiar el registro
log-empty-title = Aún no hay nada
log-empty-text = El stderr del agente y sus mensajes aparecen aquí mientras esta pestaña esté abierta. Nada de ello se guarda.
log-source =
    { $source ->
        [sent] Al agente
        [received] Del agente
       *[stderr] Impreso por el agente
    }

## Guardrails

guardrails = Salvaguardas
guard-mode =
    { $mode ->
        [ask-first] Preguntar antes
        [only-dangerous] Preguntar solo si es peligroso
       *[edit-freely] Editar libremente
    }
guard-mode-hint =
    { $mode ->
        [ask-first] Solo pasan las solicitudes seguras
        [only-dangerous] Pasa todo salvo lo que es peligroso, afecta a otras personas o no se entiende
       *[edit-freely] También pasan las ediciones dentro del proyecto
    }
guard-mode-sandboxed = También pasan las ediciones dentro del proyecto y los comandos que se quedan en el sandbox y no son peligrosos
guard-mode-production = No disponible en producción
guard-limits = Lo que las salvaguardas no pueden hacer
guard-limits-text =
    Protegen contra errores. El sandbox limita a qué llega un comando permitido; fuera de él, ese comando puede hacer todo lo que puedas hacer tú.

    Solo pasa por ellas aquello por lo que un agente pregunta. Sin el sandbox, los comandos que Codex ejecuta sin preguntar pueden leer cualquier archivo, incluidos los secretos. Las pestañas de terminal no pasan por ellas en absoluto.

    Los roles son tus propios ajustes locales, no una autenticación.
production = PRODUCCIÓN
tab-production = En producción
environment = Entorno
environment-none = Sin entorno
environment-note = El entorno indica al agente y a las salvaguardas dónde estás trabajando. No cambia ninguna credencial.
steps = Pasos
step =
    { $step ->
        [tools] Herramientas
        [confirmation] Confirmación
       *[result] Resultado
    }
step-state =
    { $state ->
        [active] activo
        [done] hecho
        [blocked] bloqueado
       *[idle] inactivo
    }
context-none = Sin contexto
context-title = De qué trata este chat
context-text = Se envía al agente con cada mensaje, esté o no activado el ojo.
context-part =
    { $part ->
        [objectType] Tipo
        [objectId] ID
        [objectName] Nombre
       *[route] Ruta
    }
context-example =
    { $part ->
        [objectType] dashboard, dataset, migration u otro
        [route] /dashboards/42
       *[other] {""}
    }
context-linked = Su enlace indicaba el entorno { $id }. Hasta que se borre el contexto, las solicitudes se evalúan al menos con el mismo rigor que allí.
context-clear = Borrar
link-left-out = Estas partes del enlace eran incorrectas o desconocidas y se omitieron: { $parts }
link-folder-title = ¿Abrir esta carpeta?
link-folder-text = Un enlace pide un chat en una carpeta que no has abierto antes. Cualquier página web puede crear un enlace así.
rules-broken =
    { $error }
    Hasta que se corrija, siguen vigentes las reglas anteriores al error, y cada solicitud mostrará una tarjeta.
rules-open = Abrir el archivo
loosen-notice =
    Las reglas del proyecto relajan las salvaguardas en { $count ->
        [1] un punto, que no se aplica
       *[other] { $count } puntos, que no se aplican
    } hasta que aceptes.
loosen-review = Revisar
loosen-title = ¿Aceptar estos cambios en las reglas?
loosen-text = .sightline/project.toml viene con el proyecto, y un agente puede modificarlo. Lo que endurece ya se aplica.
loosen-accept = Aceptar
bypass-mode = En su modo «{ $mode }», { $agent } puede actuar sin preguntar, fuera del alcance de las salvaguardas.
bypass-files = Los ajustes de { $files } pueden dejar que { $agent } actúe sin preguntar, fuera del alcance de las salvaguardas.

## The sandbox

sandbox = Sandbox
sandbox-open = Sandbox…
sandbox-status =
    { $status ->
        [on] En el sandbox
        [off] Sin sandbox
       *[unknown] Aún sin iniciar
    }
sandbox-on-text = El agente y sus comandos solo pueden cambiar este proyecto y lo que se permite abajo. No ven las claves ni las sesiones conocidas, y un host nuevo necesita tu permiso.
sandbox-unknown-text = Cuando se inicie el agente se verá si el sandbox funciona aquí.
sandbox-missing = Este chat no está en el sandbox, así que los comandos reciben tarjetas. { $reason }
sandbox-switch = Usar el sandbox en { $project }
sandbox-required = El archivo .sightline/project.toml del proyecto exige el sandbox.
sandbox-outdated =
    { $place ->
        [terminal] Tu cambio se aplicará la próxima vez que se inicie el agente.
       *[chat] Tu cambio se aplicará con tu próximo mensaje, que reinicia el agente.
    }
sandbox-blocked = Bloqueado
sandbox-blocked-count = Bloqueos: { $count }
sandbox-has-blocked =
    { $kind ->
        [write] El sandbox bloqueó un cambio en { $target }.
       *[read] El sandbox ocultó { $target } al agente.
    }
sandbox-has-blocked-more = Ha bloqueado { $count } más.
sandbox-offer = Permitir…
sandbox-opens = Permitirlo abre { $offer }.
sandbox-no-offer = Solo puede hacerlo un comando que permitas fuera del sandbox.
sandbox-for-chat = Permitir en este chat
sandbox-for-project = Permitir en este proyecto
sandbox-forget = Descartar { $target }
sandbox-allowed = Permitido
sandbox-allowed-text = El proyecto, una carpeta temporal privada, las descargas de paquetes y el servicio del propio agente se permiten siempre.
sandbox-needs = Lo que { $agent } necesita para sí
sandbox-source =
    { $source ->
        [settings] De tus ajustes
        [project-file] De .sightline/project.toml
        [project] En este proyecto
       *[chat] En este chat
    }
grant-kind =
    { $kind ->
        [host] Conectar con
        [read] Leer
        [write] Cambiar
       *[outside] Ejecutar fuera del sandbox
    }
network = Red
network-text = Un programa del sandbox quiere conectar con este host.
network-note = Si lo permites, cualquier comando del sandbox podrá enviar datos allí, o cambiar lo que haya, sin preguntar.
network-command = El agente de esta terminal quiere ejecutar este comando.
network-once = Permitir una vez
network-chat = Siempre en este chat
network-project = Siempre en este proyecto

## Approvals in the sidebar

approvals = Permisos
approvals-waiting = Esperan tu respuesta
approvals-empty-title = No hay nada pendiente
approvals-empty-text = Aquí aparecen las tarjetas y preguntas de todos los chats.
grants = Siempre permitido
grant-project = En el proyecto { $project }
grant-chat = En el chat «{ $title }»
grant-until = En el chat «{ $title }», hasta las { $time }
grant-revoke = Revocar { $pattern }
history = Historial
history-all = También lo que pasó sin preguntar
history-more = Mostrar anteriores

## Changes

changes = Cambios
changes-actions = Acciones para los cambios
changes-unlisted = No se pueden listar los cambios
changes-empty-title = No hay cambios
changes-empty-text =
    { $breadth ->
        [uncommitted] No queda nada sin commit.
       *[other] Cuando un turno de este chat cambie archivos, aparecerán aquí.
    }
changed-files = Archivos cambiados
breadths = Qué cambios
breadth =
    { $breadth ->
        [turn] Turno
        [thread] Hilo
       *[uncommitted] Sin commit
    }
files-changed =
    { $count ->
        [one] { $count } archivo cambiado
       *[other] { $count } archivos cambiados
    }
files-chosen = Elegidos: { $count } de { $of }
line-counts = añadidas: { $added }, eliminadas: { $removed }
change-from = desde { $path }
change-kind =
    { $kind ->
        [added] Añadido
        [deleted] Eliminado
        [renamed] Renombrado
        [mode] Permisos cambiados
       *[modified] Modificado
    }
change-letter =
    { $kind ->
        [added] A
        [deleted] D
        [renamed] R
        [mode] P
       *[modified] M
    }
and-more = y { $count } más
only-the-end = Este texto es muy largo, así que solo se muestra el final hasta que termine.
show-more =
    Mostrar más ({ $count ->
        [one] queda { $count }
       *[other] quedan { $count }
    })
uncovered =
    { $count ->
        [one] { $count } cambio que no se puede deshacer
       *[other] { $count } cambios que no se pueden deshacer
    }
uncovered-path =
    { $path }: { $why ->
        [ignored] ignorado
        [too-large] supera los 16 MiB
        [unreadable] no se puede leer
        [outside] fuera del proyecto
        [built] lo genera una compilación o una instalación
        [no-room] demasiado para copiar
        [database] datos de un servidor de bases de datos
        [expired] un archivo secreto cuyas copias han caducado
       *[internal] datos internos de un repositorio o de Sightline
    }
review = Revisar
turn-changes = Cambios de este turno
turn-number = Turno { $number }
turn-earlier =
    Turno { $number }: { $count ->
        [one] { $count } archivo
       *[other] { $count } archivos
    }
turn-gone = Ya no se conserva
turn-no-undo = Este turno no se puede deshacer. { $cause }

## A diff

diff-of = Diff de { $path }
diff-actions = Acciones para el diff
diff-unshown = No se puede mostrar este diff
diff-whole = Mostrar todo el archivo
diff-only-changes = Mostrar solo los cambios
diff-open-file = Abrir el archivo
diff-keys = Teclas en un diff
diff-keys-text =
    ↑ y ↓: de línea en línea
    N y P: el bloque siguiente y el anterior
    Mayús+N y Mayús+P: el archivo siguiente y el anterior
    Intro: comentar la línea
    Supr: revertir el bloque
    S: en paralelo, donde ← y → eligen el lado
    Esc: cerrar
diff-line =
    { $side ->
        [added] Añadida:
       *[removed] Eliminada:
    }
diff-cut = línea cortada aquí
diff-ending =
    { $ending ->
        [crlf] CRLF
        [lf] LF
       *[none] sin fin de línea
    }
diff-renamed = Antes se llamaba { $path }.
diff-added =
    { $kind ->
        [link] Un enlace nuevo.
        [folder] Una carpeta nueva.
       *[file] Un archivo nuevo.
    }
diff-deleted =
    { $kind ->
        [link] Se eliminó el enlace.
        [folder] Se eliminó la carpeta.
       *[file] Se eliminó el archivo.
    }
diff-became =
    { $before ->
        [link] Un enlace
        [folder] Una carpeta
       *[file] Un archivo
    } pasó a ser { $kind ->
        [link] un enlace.
        [folder] una carpeta.
       *[file] un archivo.
    }
diff-link = El enlace lleva a otro lugar.
diff-mode = Sus permisos pasan de { $before } a { $after }.
diff-mark = Su marca de orden de bytes pasa de { $before } a { $after }.
diff-binary = Un archivo binario. Tamaño en bytes: { $before } antes, { $after } después.
diff-secret = Puede contener secretos, así que no se muestran sus líneas.
diff-outgrown = Ha crecido demasiado para copiarlo.
diff-no-lines = Ninguna línea es distinta.
side-by-side = En paralelo
hunk = Bloque { $number } de { $of }, línea { $line }
hunk-next = Bloque siguiente
hunk-previous = Bloque anterior
hunk-revert = Revertir el bloque { $number }
file-next = Archivo siguiente
file-previous = Archivo anterior
file-revert = Revertir el archivo
revert = Revertir
reverted-file = Se revirtió { $name }
reverted-hunk = Se revirtió un bloque de { $name }
unrevert = Anular…
unrevert-last = Anular la última reversión…
comment = Comentario
comment-add = Comentar esta línea
comment-save = Añadir al mensaje
comment-unfinished = aún sin añadir
comment-remove = Quitar el comentario de { $place }
comments = Comentarios

## Undo

undo-turn = Deshacer el turno
undo-thread = Deshacer todos los turnos…
undone = Deshecho
undone-partly = Deshecho en parte
change-in-doubt = Puede que no sea del agente
redo = Rehacer
undo-title =
    { $why ->
        [redo] ¿Recuperar los cambios del turno?
        [unrevert] ¿Anular la reversión?
        [resend] ¿Deshacer antes lo que resultó de este mensaje?
       *[undo] { $count ->
            [1] ¿Deshacer este turno?
           *[other] ¿Deshacer { $count } turnos?
        }
    }
undo-text =
    { $why ->
        [resend] Estos archivos cambiaron después del mensaje que editaste. Al deshacer se conservan tus propios cambios. El agente recuerda la conversación en cualquier caso.
       *[other] Todo lo hecho desde entonces se conserva, y esto también se puede anular. El agente lo sabrá con tu siguiente mensaje.
    }
undo-yes =
    { $why ->
        [redo] Rehacer
        [unrevert] Anular
        [resend] Deshacer y enviar
       *[undo] Deshacer
    }
undo-done =
    { $why ->
        [redo] Se recuperaron
        [unrevert] Se recuperaron
       *[other] Se deshicieron
    } los cambios de { $count ->
        [one] { $count } archivo
       *[other] { $count } archivos
    }
undo-changed-nothing = No se cambió ningún archivo
undo-files = Archivos que cambiarán
undo-nothing = Estos cambios se anulan entre sí, así que no hay nada que hacer.
undo-show = Qué cambia en { $path }
undo-settled = nada que hacer
undo-does =
    { $kind ->
        [added] restaurar
        [deleted] eliminar
        [renamed] devolver a su sitio
        [mode] restablecer permisos
       *[modified] dejar como estaba
    }
undo-moves = Vuelve a { $path }.
undo-origin =
    { $origin ->
        [older] Es anterior a este turno, así que puede que se haya movido aquí y que esta sea su única copia.
        [repository] Su repositorio se movió, y deshacer dejaría atrás la carpeta .git. Mejor devuelve la carpeta a su sitio.
        [contested] Otro chat trabajaba en él al mismo tiempo, así que puede ser trabajo suyo.
        [unwatched] El agente no lo notificó, y puede haber cambiado mientras Sightline estaba cerrado.
        [checkout] Lo escribió Git, como en un pull, un checkout o un stash.
        [tangled] Cambió de otra forma que la que notificó el agente: también lo escribió un formateador u otro editor.
        [attended] Cambió mientras se ejecutaba un comando del agente, pero tenías una tarjeta por responder o usabas un terminal, así que puede ser trabajo tuyo.
        [between] Cambió entre turnos, así que lo hizo un comando en segundo plano o lo hiciste tú.
        [unexplained] El agente no lo notificó ni estaba ejecutando ningún comando, así que puede ser trabajo tuyo.
       *[unreported] El agente no lo notificó, pero cambió mientras se ejecutaba uno de sus comandos.
    }
undo-shared = Algo más lo cambió también durante el turno. Eso se conserva.
undo-clash =
    { $clash ->
        [lines] Conflicto: algunas de las mismas líneas han cambiado desde entonces. Se queda como está salvo que lo marques.
        [deleted] Conflicto: se ha eliminado o movido desde entonces. Márcalo para recuperar de todos modos la versión anterior.
        [only-copy] Contiene texto que se quitó de otro archivo y no va a volver a él, así que puede ser la única copia.
        [taken] Conflicto: ahora hay otra cosa en su lugar. Si lo marcas, se reemplaza.
        [database] Una base de datos se restaura entera, con su diario. Si la marcas, también se descarta todo lo que se haya guardado en ella desde entonces.
       *[changed] Conflicto: ha cambiado desde entonces. Si lo marcas, esos cambios también se descartan.
    }
undo-ways = Donde se solapan en { $path }
undo-unsaved = Tienes cambios sin guardar en { $names }. Se conservan y reciben la misma modificación. Si se solapan con ella, el editor preguntará antes de guardarlos.
undo-way =
    { $way ->
        [restore] Restaurar también ahí las líneas anteriores
       *[keep-later] Conservar las líneas actuales y deshacer el resto
    }
overlap-now = Ahora, en la línea { $line }
overlap-restored = Antes
overlap-nothing = (nada)
resend = Enviar de nuevo
resend-edit = Editar y enviar de nuevo
resend-text = Mensaje editado
resend-only = Enviar sin deshacer

## Commits and worktrees

hooks = Hooks de git
hooks-title = ¿Confiar en estos hooks de git?
hooks-text = Git está a punto de ejecutarlos en tu nombre, fuera de todo sandbox. Venían con el proyecto, o puede haberlos escrito un agente.
hooks-compiled = Es un programa compilado, así que no se puede mostrar su contenido.
hooks-trust = Confiar y continuar
git-output = Salida
git-running = Ejecutando…
commit = Hacer commit
commit-open = Hacer commit…
commit-title-on = Hacer commit en { $branch }
commit-message = Mensaje del commit
commit-concludes = Este commit concluye una fusión, un cherry-pick o una reversión, así que incluye todos los archivos que git sigue.
commit-doubt =
    { $doubt ->
        [secret] Los archivos de este tipo guardan secretos. Quizá quieras añadirlo a .gitignore.
        [unresolved] Su conflicto no está resuelto, así que aún no se puede hacer commit.
        [markers] Tiene marcas de conflicto.
        [unmerged] Estaba en conflicto. Márcalo para hacer commit tal como está en el disco.
       *[forgotten] Saldría del repositorio y seguiría en el disco.
    }
commit-done =
    Se hizo commit de { $count ->
        [one] { $count } archivo
       *[other] { $count } archivos
    }.
worktrees = Worktrees
worktree-of = Worktree de { $main }
worktree-named = Worktree { $branch }
worktree-go = Ir a { $name }
worktree-new = Nuevo chat en un worktree…
worktree-new-title = Empezar en un worktree
worktree-new-text = El chat recibe su propia copia de trabajo y su propia rama, así que su trabajo no choca con nada más. Los cambios sin commit se quedan atrás.
worktree-impossible = Un worktree necesita git y un repositorio con al menos un commit.
worktree-base = Partir de
worktree-branch = Rama nueva
worktree-setup = Comando de preparación
worktree-setup-example = Opcional, como npm install
worktree-setup-text = Se ejecuta en el nuevo worktree, después de copiar allí los archivos que indica .worktreeinclude.
worktree-create-and-run = Crear y ejecutar
worktree-offer = «{ $title }» está trabajando en esta carpeta. En su propio worktree, este chat no le estorbará.
worktree-offer-yes = Usar un worktree…
worktree-left-behind = Estos cambios no tienen commit y se quedan atrás:
worktree-remove = Quitar el worktree…
worktree-remove-title = ¿Quitar el worktree { $branch }?
worktree-remove-text = Esto elimina { $folder } para siempre. Sus chats se conservan en { $main }, sin la opción de deshacer.
worktree-remove-running = Se finalizan los agentes y las terminales que se ejecutan en él.
worktree-remove-processes = Se detienen estos procesos:
worktree-remove-yes = Quitar
worktree-remove-anyway = Quitar y perder esto
losses-none = Todo su trabajo está fusionado o subido. Su rama también se elimina.
losses-uncommitted = Se perderían estos cambios sin commit:
losses-unsaved = Se perderían los cambios sin guardar de estos archivos:
losses-stranded = Estos commits no están en ninguna rama y se perderían:
losses-ignored = Se eliminarían estos archivos ignorados:
losses-unmerged = Estos commits no están fusionados ni subidos, así que se conserva la rama { $branch }:
merge = Fusionar
merge-open = Fusionar…
merge-title = Fusionar { $branch } en { $into }
merge-text = La fusión se prueba primero en memoria. Si hay conflictos, la copia de trabajo principal no se toca.
merge-done = { $branch } se ha fusionado en { $into }.
merge-conflicts =
    No se fusionó nada y la copia de trabajo principal sigue igual. { $count ->
        [1] Este archivo entra
       *[other] Estos archivos entran
    } en conflicto con { $into }:
merge-markers =
    No se fusionó nada y la copia de trabajo principal sigue igual. Se hizo commit de { $count ->
        [1] este archivo
       *[other] estos archivos
    } con marcas de conflicto:
merge-markers-request =
    En { $branch } se hizo commit de estos archivos con marcas de conflicto:
    { $files }

    Resuelve los conflictos aquí, en este worktree, de modo que funcionen los cambios de ambos lados y haz commit. No toques la copia de trabajo principal.
merge-hand-over = Pasárselo al agente
merge-request =
    Al fusionar { $branch } en { $into } hay conflictos en:
    { $files }

    Fusiona { $into } en { $branch } aquí, en este worktree, resuelve los conflictos de modo que funcionen los cambios de ambos lados y haz commit. No toques la copia de trabajo principal.
push = Subir
push-open = Subir…
push-and-request = Subir y abrir una pull request
publish-title = Subir { $branch }
publish-text = Sus commits van a { $remote }. Con gh de GitHub instalado, también se puede abrir una pull request.
publish-done = { $branch } se ha subido a { $remote }.
