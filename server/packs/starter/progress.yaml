# What players can earn.
