# Model-translated from en-US. The glossary is in docs/languages.md.

app-name = Sightline
chat-window = Chats de Sightline
chat-untitled = Chat con agente
terminal-title = Terminal
subagent-title = Subagente
continue-message = Continúa desde donde se te interrumpió.

built-in-name = Agente integrado
built-in-mode =
    { $id ->
        [plan] Solo lectura
       *[default] Trabajo
    }
built-in-effort =
    { $id ->
        [low] Esfuerzo bajo
        [medium] Esfuerzo medio
        [high] Esfuerzo alto
       *[default] Esfuerzo habitual
    }
built-in-call =
    { $tool ->
        [read_file] Leer { $subject }
        [list_folder] Listar { $subject }
        [find_files] Encontrar { $subject }
        [search_files] Buscar { $subject }
        [edit_file] Editar { $subject }
        [write_file] Escribir { $subject }
        [plan] Actualizar el plan
        [subagent] Delegar: { $subject }
        [show_capabilities] Listar las herramientas
       *[run_command] { $subject }
    }
built-in-retrying = Nuevo intento en { $seconds } s ({ $attempt }/{ $of }): { $why }
built-in-reset =
    dentro de { $count } { $unit ->
        [hours] horas
        [minutes] minutos
       *[seconds] { $count ->
            [one] segundo
           *[other] segundos
        }
    }
built-in-compacting = Resumiendo los mensajes anteriores para hacer sitio…
built-in-empty-reply = El modelo dio una respuesta vacía.
built-in-empty-summary = El modelo dio un resumen vacío de los mensajes anteriores.
built-in-images-dropped = El modelo no admite imágenes ni PDF, así que se omiten los anteriores.
sign-in-page-done = Iniciaste sesión en «{ $server }». Puedes cerrar esta pestaña y volver a Sightline.
awake-reason = Un agente está trabajando
sign-in-title = Iniciar sesión en { $agent }
question-other = Otra

summary-opening = Empecé este trabajo con { $agent }. Este es un resumen de esa conversación; los archivos del disco están tal como los dejó.
summary-asked = Yo pregunté:
summary-replied = { $agent } respondió:
summary-left-out = (Intercambios omitidos aquí: { $count })
summary-files = Archivos que editó:
summary-plan = Su plan:
summary-closing = Continúa desde ahí, por favor.

notify-finished = El agente ha terminado.
notify-failed = El turno del agente ha fallado.
notify-waiting = El agente necesita tu respuesta.
notify-bell = La terminal requiere tu atención.
notify-open = Abrir

comment-on-line = En { $path }, línea { $line }:
comment-on-removed = En { $path }, la línea eliminada que era la línea { $line }:

export-user = Tú
export-thought = Razonamiento
export-tool = **{ $title }** ({ $state })
export-subagent = Subagente **{ $title }**, hilo { $id }
export-stopped = Lo detuviste.
export-no-reply = El agente terminó su turno sin responder.
export-token-limit = La respuesta alcanzó el límite de longitud del modelo.
export-step-limit = El agente alcanzó su límite de pasos por turno.
export-declined = El agente se negó a continuar.
export-forgotten = El agente no pudo restaurar esta conversación, así que no sabía nada de los mensajes anteriores.
export-content-left-out = El agente envió una imagen u otro contenido que aquí se omite.
export-terminal-left-out = Aquí se omite lo que se dijo en la terminal.

delete-worktree = El worktree { $path } se conserva, con su rama { $branch }.
delete-continuation = El chat «{ $title }» se conserva. Se continuó desde aquí y empieza con un resumen.
delete-agent-copy = La copia propia de { $agent } se conserva, porque Sightline no puede hacer que se elimine.
delete-agent-archive = La copia propia de { $agent } se conserva, porque solo la mueve a su archivo.
delete-damaged = También se elimina el archivo dañado { $path }, con todo lo demás que contenga.

cli-about = Un entorno de escritorio para agentes de programación
cli-folder = El proyecto que se abre, con un chat listo para escribir, o un enlace sightline://chat
cli-data-dir = Guardar los ajustes, chats, preferencias y registros en DIR
cli-add = Añadir archivos y carpetas al contexto del chat en la aplicación abierta
cli-add-paths = Archivos y carpetas de un proyecto que ya se haya abierto
cli-not-running = Sightline no se está ejecutando con la carpeta de datos { $path }. Inícialo y abre el proyecto.
cli-doctor = Mostrar los agentes encontrados o ausentes, el PATH, la carpeta de datos y los errores de los ajustes
cli-threads = Listar todos los hilos, del más reciente al más antiguo: id, agente, título, proyecto y último cambio
cli-export = Imprimir un hilo como Markdown
cli-export-id = El id del hilo, de «sightline threads»
cli-delete = Elimina hilos para siempre, con sus subagentes y su historial para deshacer
cli-delete-yes = No preguntar antes. Sin una terminal nunca pregunta
cli-delete-question = ¿Eliminar { $count ->
        [one] este hilo
       *[other] estos { $count } hilos
    } para siempre? [s/N]
cli-yes-answers = s sí si y yes
cli-delete-declined = No se eliminó nada.
cli-sandbox = Ejecutar un comando en el sandbox que confina a los agentes y salir con su estado
cli-sandbox-project = El proyecto que puede modificar
cli-sandbox-command = El programa y sus argumentos, después de --
cli-risk = Clasificar un comando como safe, guarded o dangerous, sin ejecutarlo
cli-risk-env = Evaluarlo en dev (predeterminado), staging, prod o un entorno del proyecto. Cualquier otro nombre cuenta como prod
cli-risk-project = El proyecto en el que se ejecutaría
cli-risk-command = El comando, como un solo argumento entre comillas, o - para evaluar cada línea de la entrada
cli-json = Imprimir JSON
cli-host-about = Sightline sin ventana
cli-stdio = Atiende a los clientes por la entrada y la salida estándar, con una trama JSON por línea
cli-model-servers = Dónde se buscan los modelos locales: una lista de objetos con name, provider y address
cli-types = Muestra los tipos de TypeScript del protocolo
cli-write-failed = No se puede escribir la salida: { $cause }
cli-folder-with-command = No se puede indicar una carpeta junto con un comando.
cli-no-display = No hay pantalla en la que abrir una ventana: no están definidas DISPLAY ni WAYLAND_DISPLAY. Inicia Sightline desde una sesión de escritorio.
cli-window-failed = No se puede abrir una ventana: { $cause }

doctor-version = Sightline { $version }
doctor-data-folder = Carpeta de datos: { $path }
doctor-settings = Ajustes: { $path }
doctor-no-settings = Ajustes: { $path } (no existe, así que se aplican los valores predeterminados)
doctor-path = PATH: { $path }
doctor-sandbox = Sandbox: funciona
doctor-sandbox-off = Sandbox: funciona, pero está desactivado en los ajustes
doctor-no-sandbox = Sandbox: no hay. { $reason }
doctor-agents = Agentes:
doctor-found = encontrado: { $name }, en { $path }
doctor-missing = no encontrado: { $name }, comando { $command }
doctor-installable = no encontrado: { $name }, comando { $command }. Para obtenerlo: { $install }
doctor-built-in = listo: { $name }
doctor-no-model = sin modelo: { $name }. Añade uno en la ventana o bajo [models] en los ajustes
doctor-default-agent = Agente predeterminado: { $agent }
doctor-no-agent = No se encontró ningún agente. Instala uno de los anteriores o añade el tuyo a los ajustes.

sandbox-refused = El sandbox de Sightline rechazó la conexión con { $endpoint }. El usuario puede permitirla con hosts = ["{ $endpoint }"] en la sección [sandbox] de los ajustes.
sandbox-refused-socket = El sandbox de Sightline rechazó la conexión con { $path }, que es el socket de un programa de fuera.
sandbox-unreachable = El sandbox de Sightline no pudo conectar con { $endpoint }: { $cause }
sandbox-proxy-unsupported = el esquema de tu proxy es { $scheme }, y en el sandbox solo funcionan http y socks5
sandbox-proxy-request = Este es el proxy del sandbox de Sightline. Una solicitud debe ser CONNECT o indicar una dirección http:// completa.
sandbox-hidden-note = El sandbox de Sightline oculta lo que hay aquí. Si lo necesitas, pide al usuario que lo permita.
sandbox-sign-failed = La firma falló fuera del sandbox: { $cause }
sandbox-sign-refused = solo se firman commits y etiquetas
