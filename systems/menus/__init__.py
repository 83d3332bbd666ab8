"""The title, pause and settings menus, and what every screen with a choice shares."""
