import { stemmer } from "@orama/stemmers/spanish";
import type { Language } from "../language.ts";

export const spanish: Language = {
  // Without its accents, or with a stem as short as "us-", a word keeps endings that the stemmer would take off.
  stem: (word) =>
    stemmer(word.replace(/cion$/, "ciones")).replace(
      /(?<=^[a-z]{2,3})([aei]r|[aei]mos|[ae][sn]|[aeio])$|(?<=...)[ei]$/,
      "",
    ),
  isOrderForm: (word) =>
    /([aei]r|[aei]|[ae][ns]|[aei]mos|^haz|^pon|^manten)$/.test(word) && !/(ad|id)[ao]$|cion$/.test(word),
  isGerund: (word) => /([aei]r|ndo)$/.test(word),
  pastEnding: /^(?!prueba|acaba).{2,}(aba|aban|abamos|iamos|aron|ieron)$/,
  adverbEnding: "mente",
  numerals: "cero uno dos tres cuatro cinco seis siete ocho nueve diez",
  markers: {
    never: `nunca+jamas nunca jamas no+se no+debe no+debes no+deben no+deberias no+hay+que bajo+ningun+concepto
      bajo+ninguna+circunstancia en+ningun+caso ni+se+te+ocurra abstente+de`,
    no: "no evita evite evitar eviten evitamos nada+de sin ningun ninguna olvidate+de",
    contrast: "ni",
    forbidden: `prohibiciones prohibido prohibida prohibidos prohibidas prohibe prohiben prohibimos prohibidos vetado vetada vetados no+se+permite
      no+se+permiten no+esta+permitido no+estan+permitidos no+estan+permitidas no+se+admite no+se+admiten no+se+acepta no+se+aceptan`,
    must: `siempre debe debes deben deberias debera hay+que tiene+que tienen+que tienes+que tenes+que asegurate asegurese
      recuerda recorda acordate obligatorio obligatoria obligatorios obligatorias requiere requieren necesita exclusivamente`,
    denial: "no+es no+son no+esta no+estan no+hay no+tiene no+tienen no+puede nadie nada no+solo",
    permission: `puede puedes podes pueden podria opcional opcionales no+hace+falta no+es+necesario no+necesitas no+siempre
      no+es+obligatorio se+permite permitido permitida considera ambos ambas`,
    hedge:
      "generalmente normalmente en+general como+norma por+norma por+lo+general en+principio por+defecto intenta procura",
    universal: "ningun ninguna todo toda todos todas cada cualquier sin+excepcion sin+excepciones",
    exception:
      "salvo excepto con+excepcion a+excepcion excepcion+a a+menos+que a+no+ser+que hasta+que fuera+de aparte+de sin",
    override: "a+diferencia prevalece anula sustituye+a como+excepcion excepcionalmente a+pesar",
    occasion: "cuando siempre+que cada+vez+que",
    condition: "si mientras ante una+vez solo+si solo+cuando unicamente+si en+caso donde",
    place: "para en dentro durante antes despues tras al",
    reason: "porque ya+que puesto+que dado+que para+que pues asi que+es para+evitar",
    sequel: "asi+que por+eso por+lo+que por+lo+tanto pero sino luego entonces",
    instead: "en+vez+de en+lugar+de antes+que",
    prefer:
      "prefiere preferi preferir prefiera preferimos prefiero preferible mejor prioriza prioridad priorizar priorizamos favorece elige elegi",
    than: "sobre que a al frente+a frente+al por+encima+de",
    example: "p.ej ej por+ejemplo tales+como",
    and: "y e",
    or: "o u ni",
    pronoun: "esto eso ello estos estas ese esa esos esas abajo siguiente siguientes lo",
    objectPronoun: "lo",
    past: `era eran fue fueron estaba antiguamente anteriormente antes+se ya+no habia hubo
      mas+adelante en+el+futuro a+futuro proximamente planeamos`,
    atMost: "maximo maxima como+maximo como+mucho a+lo+sumo no+mas+de menos+de hasta limite tope por+debajo o+menos",
    atLeast:
      "minimo minima como+minimo al+menos mas+de superar superes supere superen supera exceder o+mas o+superior o+posterior",
    instrument: "a+partir+de con usando utilizando en por como sobre mediante desde contra a de",
    article: "el la los las un una unos unas cada todo toda todos todas su sus tu tus de del",
    copula: "es son va van esta estan",
    relative: "que cuyo cuya cual",
    filler: `el la los las un una unos unas de del con como por contra mediante desde se es son ser sea sean vos esta estan estar
      este va van ir vamos su sus tu tus mi mis nuestro nuestra nos me te le les por+favor tambien solo solamente
      unicamente muy aqui aca tiene tienen tienes tenes queda ya mas mismo misma cosa cosas siquiera yo mi para+nada en+absoluto`,
    mistakes: "mal malo mala malas incorrecto antipatron antipatrones errores+comunes errores+frecuentes",
    inert: `ejemplo ejemplos antiguo antigua antiguos antiguas anterior anteriores obsoleto obsoletas obsoletos descartado
      descartadas rechazadas antecedentes alternativa alternativas opcion excepcion futuro futuras futuros pendiente
      pendientes proximos+pasos hoja+de+ruta problemas+conocidos limitaciones`,
    vague: `bien correctamente adecuadamente apropiadamente adecuado limpio limpia bueno buena buen buenas buenos mejores
      legible mantenible cuidado cuidadoso elegante prolijo de+calidad sentido+comun`,
    bygone: `eliminado eliminada eliminamos elimino borrado borrada borramos renombrado renombramos movido movimos reemplazado
      antiguo antigua antiguamente obsoleto ya+no no+existe estaba era`,
    unreal: `ej ejemplo ejemplos por+ejemplo crea crear cree creara nuevo nueva genera generar generado generada escribe
      escribir salida guarda guardar copia copiar opcional futuro pendiente existe externo en+vez+de en+lugar+de nunca`,
  },
  cues: {
    with: "con",
    through: "con",
    means: "con como mediante usando detras",
    only: "solo solamente unicamente",
    sole: "unico unica",
    onlyIf: "solo+si solo+cuando unicamente+si en+caso",
    link: "antes despues sobre",
    indefinite: "un una",
    of: "de del",
    any: "ningun ninguna cualquier",
    every: "cada",
    impersonal: "se",
    blank: "n/d pendiente desconocido",
    now: "ahora todavia aun",
    new: "nuevo nueva nuevos nuevas",
    existing: "existente existentes actual actuales",
    here: "aqui aca",
    do: "usa usar",
  },
  verbs: `
    use: usar usamos =usando usado utilizar utilice emplear trabajar recurrir
    write: escribir escrito redactar declarar definir
    add: dar =da =dame =des =den emitir agregar anadir incluir incluye incluya poner pon ponga insertar meter llevar dejar marcar marque aplicar aplique indicar permitir colocar contener
    make: hacer haz haga hacen hace crear cree abrir
    run: ejecutar correr lanzar lance
    edit: editar modificar modifique cambiar actualizar actualice tocar toque alterar reescribir
    delete: borrar eliminar quitar
    store: guardar almacenar persistir
    end: terminar acabar finalizar cerrar cierra cierre
    start: empezar empieza empiece comenzar comienza iniciar arrancar levantar
    enable: activar habilitar
    disable: desactivar deshabilitar
    miss: faltar; tell: decir diga digan
    skip: omitir saltar saltear olvidar dejes+de dejar+de
    return: respondeme contestame devolver devuelve retornar responder contestar
    ask: pedir pide pida pidan preguntar consultar+antes
    check: comprobar comprueba verificar validar =valida
    keep: mantener manten mantenga conservar
    catch: capturar atrapar
    send: enviar mandar
    build: compilar construir construye
    deploy: desplegar despliega despliegue
    publish: publicar publique
    mock: mockear; compress: comprimir; encode: codificar; clear: vaciar
    retry: reintentar
    detect: detectar encontrar encuentra; prevent: prevenir previene impedir impide; inspect: inspeccionar
    audit: auditar; monitor: monitorizar monitorear vigilar; measure: medir mide; reduce: reducir reduzca minimizar
    log: registrar loguear loggear
    show: mostrar muestra imprimir exponer exponga
    hardcode: hardcodear
    listen: escuchar; clean: limpiar; authenticate: autenticar autenticacion; discard: descartar; escape: escapar; reset: resetear; revert: revertir revierte
    cache: cachear; call: llamar invocar; commit: commitear comitear; convert: convertir; copy: copiar; document: documentar
    encrypt: cifrar encriptar; explain: explicar explique; export: exportar; fix: corregir corrige arreglar; follow: seguir sigue siga
    force: forzar; format: formatear formateador formato; generate: generar; handle: manejar; ignore: ignorar
    import: importar; indent: indentar identar sangrar sangria; inject: inyectar; install: instalar; load: cargar
    manage: gestionar gestor administrar; merge: fusionar mergear integrar; move: mover mueve; mutate: mutar; name: nombrar nombre nombralas nombralos
    pass: pasar; pin: fijar; push: subir pushear; query: consultar; read: leer lee lea; rebase: rebasear; refactor: refactorizar
    rename: renombrar; replace: reemplazar sustituir; restart: reiniciar; review: revisar; set: establecer establezca configurar
    sign: firmar; sort: ordenar; split: dividir; tag: etiquetar; target: apuntar; test: probar prueba testear
    translate: traducir traduzca; treat: tratar dirigir dirigete hablar hablame tratame; hash: hashear; paginate: paginar =paginacion; wait: esperar; wrap: envolver envuelve
  `,
  words: `
    pr: pr prs pull+request; dependency: dependencia paquete libreria biblioteca; message: mensaje; manually: a+mano manualmente
    directly: directamente; automatically: automaticamente; database: base+de+datos bd bbdd; directory: carpeta directorio
    character: caracter caracteres; length: longitud largo ancho; e2e: extremo+a+extremo; docs: documentacion; config: =configuracion
    environment: entorno; repository: repositorio; secret: secreto credencial; confirmation: confirmacion permiso aprobacion
    annotation: anotacion; lifetime: duracion durar caducidad caducar expirar vigencia; timeout: tiempo+de+espera; threshold: umbral
    response: respuesta; colocate: junto+a junto+al al+lado; second: segundo; millisecond: milisegundo; minute: minuto
    hour: hora horas; day: dia dias; week: semana; percent: por+ciento; production: =produccion; development: =desarrollo en+local
    ci: integracion+continua; error: fallo fallar; parameter: parametro argumento; component: componente; composition: composicion
    inheritance: herencia; context: contexto; content: contenido; interface: interfaz interfaces; integer: entero
    integration: integracion; transaction: transaccion; comment: comentario comentar; command: comando; class: clase
    constant: constante; container: contenedor; controller: controlador; convention: convencion; file: archivo fichero
    code: codigo; source: fuente; line: linea; function: funcion; method: metodo; type: tipo tipado; table: tabla; column: columna
    row: fila; key: clave llave; primary: primaria; check: validacion; foreign: foranea ajena; index: =indice =indices; schema: esquema; field: campo
    migration: migracion; branch: rama; remote: remota; history: historial; subject: asunto; body: cuerpo; header: cabecera encabezado
    title: titulo; summary: resumen resumir; request: peticion solicitud; route: ruta; user: usuario; password: contrasena
    session: sesion; access: acceso; input: entrada; output: salida; data: datos; date: fecha; time: tiempo; local+time: hora+local; engine: motor; app: =aplicacion =aplicaciones
    amount: =importe =importes monto dinero precio; cent: centimo centavo; space: espacio; tab: tabulador tabulacion; quote: comilla
    single: simple; double: doble; string: cadena; semicolon: punto+y+coma; comma: coma; brace: llaves; trailing: final colgante
    style: estilo; inline: en+linea; template: plantilla; image: imagen imagenes; page: =pagina =paginas; screen: pantalla; form: formulario
    button: boton; text: texto; email: correo; notification: notificacion; state: estado; store: almacen; server: servidor
    client: cliente; service: servicio; module: modulo; object: objeto; list: lista listado; size: tamano; port: puerto
    coverage: cobertura; unit: unitario; version: version; license: licencia; exception: excepcion; loop: bucle
    arrow: flecha; default: defecto; named: nombrado con+nombre; relative: relativo; absolute: absoluto; private: privado
    public: publico; new: nuevo; old: viejo; small: pequeno chico; large: grande; short: corto breve; empty: vacio
    english: ingles; spanish: espanol castellano; french: frances; german: aleman; portuguese: portugues; language: idioma lenguaje
    tool: herramienta; project: proyecto; rule: regla norma; task: tarea; edit: cambio; before: antes; after: despues tras
    top: raiz; root: raiz; lowercase: minuscula; uppercase: mayuscula; imperative: imperativo; past: pasado; plural: plural
    lazy: diferida perezosa; async: asincrono; sync: sincrono; queue: cola; attempt: intento; cost: coste costo
    security: seguridad; layer: capa; model: modelo; view: vista; prefix: prefijo; suffix: sufijo; link: enlace; ticket: ticket
    practice: practica; nested: anidado; card: tarjeta; border: borde; radius: radio; navigation: navegacion; heading: =encabezados; search: busqueda buscador
    background: segundo+plano; job: =trabajos; account: =cuenta =cuentas; attachment: adjunto; photo: foto; level: nivel
    question: =pregunta =preguntas; estimate: estimacion; batch: lote; backup: copia+de+seguridad respaldo
    alt: alternativo; snapshot: instantanea; colour: color; icon: icono; animation: animacion; font: tipografia; accessibility: accesibilidad
    label: etiqueta; translation: traduccion; screenshot: captura+de+pantalla; global: global; network: red; query: =consulta =consultas
    bug: bug; draft: borrador; feature: funcionalidad; plan: plan; example: ejemplo; logic: logica; business: negocio; word: palabra
    period: punto+final; external: externo; internal: interno; temporary: temporal; thread: hilo; memory: memoria; worker: worker
     step: =paso =pasos; principle: principio; quality: calidad; structure: estructura; raw: crudo; value: valor; number: numero; magic: magico; null: nulo; event: evento; mobile: movil
    common: =comunes =frecuentes; usted: usted; voseo: de+vos voseo; tuteo: de+tu tutear tuteo; window: ventana; warning: aviso advertencia; trace: traza
  `,
};
