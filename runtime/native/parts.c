/* Taking containers apart and putting them together. */

#include "parts.h"

int
push_items(Stack *parts, PyObject *container)
{
    if (is_list_value(container) || PyList_CheckExact(container)) {
        Py_ssize_t count = PySequence_Fast_GET_SIZE(container);
        PyObject **items = stack_extend(parts, (size_t)count * sizeof(PyObject *));
        if (items == NULL) {
            return -1;
        }
        for (Py_ssize_t i = 0; i < count; i++) {
            items[i] = Py_NewRef(PySequence_Fast_GET_ITEM(container, i));
        }
        return 0;
    }
    PyObject *dict = is_frozen_map(container) ? frozen_map_dict(container) : container;
    if (dict == NULL) {
        return -1;
    }
    Py_ssize_t position = 0;
    PyObject *key, *value;
    while (PyDict_Next(dict, &position, &key, &value)) {
        if (stack_push_object(parts, Py_NewRef(key)) < 0 ||
            stack_push_object(parts, Py_NewRef(value)) < 0) {
            return -1;
        }
    }
    return 0;
}

PyObject *
frozen_map_from(PyObject *const *items, Py_ssize_t count)
{
    PyObject *dict = PyDict_New();
    for (Py_ssize_t i = 0; dict != NULL && i + 1 < count; i += 2) {
        if (PyDict_SetItem(dict, items[i], items[i + 1]) < 0) {
            Py_CLEAR(dict);
        }
    }
    return frozen_map_adopt(dict);
}
