"""MX-25: the mean damage of one die or point, with no screen, at level 1 and at level 2."""

MX_25 = {
    "class 1 plasma bolt launcher (FP F FS)": (7 / 2, 5 / 2, 5 / 3),
    "class 1 graser (all)": (8 / 5, 19 / 15, 14 / 15),
    "class 1 heavy graser (F)": (7 / 3, 7 / 4, 7 / 6),
    "class 1 high intensity graser (F)": (14 / 5, 133 / 60, 49 / 30),
    "class 1 plasma cannon (all)": (2, 4 / 3, 5 / 6),
}
