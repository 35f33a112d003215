/* Read a class's JSON layout from Python. */

#include "json_layout.h"

#include "attributes.h"

static void
layout_free(JsonLayout *layout)
{
    Py_XDECREF(layout->pieces);
    Py_XDECREF(layout->split);
    Py_XDECREF(layout->omitted);
    PyMem_Free(layout);
}

static int
read_layout(Table *table, PyObject *source, JsonLayout *layout)
{
    PyObject *stored;
    if (read_tuple(source, "stored", &stored) < 0) {
        return -1;
    }
    for (Py_ssize_t i = 0; i < table->field_count; i++) {
        Field *field = &table->fields[i];
        if (layout->count < PyTuple_GET_SIZE(stored) &&
            PyTuple_GET_ITEM(stored, layout->count) == field->plan) {
            layout->stored[layout->count++] = field;
            layout->part_count += !field->is_inline;
        }
    }
    Py_DECREF(stored);
    bool needs_split;
    if (read_flag(source, "needs_split", &needs_split) < 0 ||
        read_tuple(source, "pieces", &layout->pieces) < 0 ||
        read_tuple(source, "omitted", &layout->omitted) < 0 ||
        (needs_split && read_object(source, "split", &layout->split) < 0)) {
        return -1;
    }
    if (PyTuple_GET_SIZE(layout->omitted) == 0) {
        Py_CLEAR(layout->omitted);
    }
    if (PyTuple_GET_SIZE(layout->pieces) != layout->count + 1) {
        PyErr_SetString(PyExc_SystemError, "a JSON layout does not fit its class");
        return -1;
    }
    return 0;
}

/* Fill `*home`, unless it is filled already. */
static JsonLayout *
ensure_layout(Table *table, bool in_full, JsonLayout **home)
{
    static PyObject *layout_of;
    if (*home != NULL) {
        return *home;
    }
    if (runtime_import(&layout_of, "_storage.json_writer", "_layout") == NULL) {
        return NULL;
    }
    PyObject *source = PyObject_CallFunctionObjArgs(layout_of, table->type,
                                                    in_full ? Py_True : Py_False, NULL);
    if (source == NULL) {
        return NULL;
    }
    size_t size = sizeof(JsonLayout) + (size_t)table->field_count * sizeof(Field *);
    JsonLayout *layout = PyMem_Calloc(1, size);
    if (layout == NULL) {
        Py_DECREF(source);
        PyErr_NoMemory();
        return NULL;
    }
    int status = read_layout(table, source, layout);
    Py_DECREF(source);
    if (status == 0 && *home == NULL) {
        return *home = layout;
    }
    layout_free(layout);
    return status < 0 ? NULL : *home;
}

JsonLayout *
json_layout(Table *table, bool in_full)
{
    JsonLayout *usual = ensure_layout(table, false, &table->json);
    return usual != NULL && in_full ? ensure_layout(table, true, &usual->in_full)
                                    : usual;
}
